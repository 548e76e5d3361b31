//! The model file: safetensors, with a header that says what the network is for.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    path::Path,
};

use parlour_sdk::engine::Layout;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};

use crate::{Network, Shape};

const FORMAT: u32 = 1;
const HEADER_KEY: &str = "parlour";
const MAX_BYTES: u64 = 64 << 20;

/// What a network's logits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// One for each choice.
    Policy,
    /// One, for a claim's label.
    Detector,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Policy { "policy" } else { "detector" })
    }
}

/// What a model was made for. It is JSON, under the key `parlour` of the file's metadata.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    format: u32,
    /// What its logits mean.
    pub role: Role,
    /// The game's name.
    pub game: String,
    /// The version of that game's encoding.
    pub encoding: u32,
    /// The settings that it needs. It plays under any value of the others.
    pub variant: BTreeMap<String, String>,
    /// What a detector detects. Absent, it is taken to be `false`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// How a detector makes its inputs, where they are not just the game's tensor. Only `detect` reads such a model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reads: Option<serde_json::Value>,
    /// How it was made, for people to read.
    #[serde(default)]
    pub about: String,
}

impl Header {
    /// For a network that reads tensors of this `layout`.
    pub fn new(role: Role, layout: &Layout, about: String) -> Self {
        let variant = layout.variant.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
        let (game, encoding) = (layout.game.to_owned(), layout.version);
        Self { format: FORMAT, role, game, encoding, variant, label: None, reads: None, about }
    }
}

/// A network, and what it is for.
#[derive(Clone, Debug)]
pub struct Model {
    /// What it is for.
    pub header: Header,
    /// Its weights.
    pub network: Network,
}

impl Model {
    /// Reads a model file, or `model.safetensors` in a folder, and [`check`](Self::check)s it.
    pub fn open(path: &Path, role: Role, layout: &Layout) -> Result<Self, String> {
        Self::open_if(path, |model| model.check(role, layout))
    }

    /// As [`open`](Self::open), with the caller's own `check`.
    pub fn open_if(path: &Path, check: impl FnOnce(&Self) -> Result<(), String>) -> Result<Self, String> {
        let path = if path.is_dir() { path.join("model.safetensors") } else { path.to_owned() };
        let model = parlour_text::load(&path, MAX_BYTES).map_err(|error| error.cause);
        let model = model.and_then(|bytes| Self::from_bytes(&bytes));
        let checked = model.and_then(|model| check(&model).map(|()| model));
        checked.map_err(|cause| format!("cannot use the model `{}`: {cause}", path.display()))
    }

    /// Reads a model. Its sizes follow from its tensors.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |error| format!("it is not a safetensors file ({error})");
        let header = read_header(SafeTensors::read_metadata(bytes).map_err(unreadable)?.1.metadata().as_ref())?;
        let file = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        let size = |name: &str, axis: usize| file.tensor(name).ok()?.shape().get(axis).copied();
        let first = ["body.0.weight", "gru.weight_ih", "head.weight"].into_iter().find_map(|name| size(name, 1));
        let shape = Shape {
            inputs: first.unwrap_or(0),
            widths: (0..).map_while(|layer| size(&format!("body.{layer}.weight"), 0)).collect(),
            memory: size("gru.weight_hh", 1).unwrap_or(0),
            outputs: size("head.weight", 0).ok_or("it has no tensor `head.weight`")?,
        };
        shape.check()?;
        let (tensors, mut parameters) = (shape.tensors(), Vec::new());
        // A critic takes no part in play. Anything else would be a layer that was silently left out.
        let is_known = |name: &str| name.starts_with("value.") || tensors.iter().any(|(known, _)| known == name);
        if let Some(unknown) = file.names().into_iter().filter(|name| !is_known(name)).min() {
            return Err(format!("its tensor `{unknown}` is no part of a network that can be played"));
        }
        for (name, dimensions) in &tensors {
            let tensor = file.tensor(name).map_err(|_| format!("it has no tensor `{name}`"))?;
            if tensor.dtype() != Dtype::F32 || tensor.shape() != dimensions {
                return Err(format!("`{name}` is {:?} {:?}, not F32 {dimensions:?}", tensor.dtype(), tensor.shape()));
            }
            parameters.extend(tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        }
        Ok(Self { header, network: Network::new(shape, parameters)? })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let bytes: Vec<u8> = self.network.parameters().iter().flat_map(|weight| weight.to_le_bytes()).collect();
        let (mut rest, mut views) = (bytes.as_slice(), Vec::new());
        for (name, dimensions) in self.network.shape().tensors() {
            let (data, after) = rest.split_at(size_of::<f32>() * dimensions.iter().product::<usize>());
            views.push((name, TensorView::new(Dtype::F32, dimensions, data).map_err(|error| error.to_string())?));
            rest = after;
        }
        let header = serde_json::to_string(&self.header).map_err(|error| error.to_string())?;
        safetensors::serialize(views, Some([(HEADER_KEY.to_owned(), header)].into())).map_err(|error| error.to_string())
    }

    /// Refuses, by name, a model that was made for anything else.
    pub fn check(&self, role: Role, layout: &Layout) -> Result<(), String> {
        let (header, shape) = (&self.header, self.network.shape());
        let outputs = if role == Role::Policy { layout.choices.len() } else { 1 };
        let stated = |name: &str| header.variant.get(name).map_or("nothing", String::as_str);
        if header.game != layout.game {
            Err(format!("it plays {}, not {}", header.game, layout.game))
        } else if header.role != role {
            let agent = if header.role == Role::Policy { "neural" } else { "detector" };
            Err(format!("it is a {}, not a {role}; play it with `{agent}:model=PATH`", header.role))
        } else if header.encoding != layout.version {
            Err(format!("it reads version {} of the encoding, not version {}", header.encoding, layout.version))
        } else if let Some((name, value)) = layout.variant.iter().find(|(name, value)| stated(name) != value) {
            Err(format!("it plays {name}={}, not {name}={value}", stated(name)))
        } else if header.reads.is_some() {
            Err("it reads raw events, text or a series' history, so only `detect --model` can use it".to_owned())
        } else if (shape.inputs, shape.outputs) != (layout.size(), outputs) {
            let (has, needs) = ((shape.inputs, shape.outputs), (layout.size(), outputs));
            Err(format!("it has {} inputs and {} outputs, not {} and {}", has.0, has.1, needs.0, needs.1))
        } else {
            Ok(())
        }
    }
}

fn read_header(metadata: Option<&HashMap<String, String>>) -> Result<Header, String> {
    let text = metadata.and_then(|metadata| metadata.get(HEADER_KEY));
    let text = text.ok_or(format!("its metadata has no `{HEADER_KEY}` entry to say what it plays"))?;
    let unreadable = |error| format!("its `{HEADER_KEY}` metadata cannot be read: {error}");
    let json: serde_json::Value = serde_json::from_str(text).map_err(unreadable)?;
    if json["format"] != FORMAT {
        return Err(format!("it is in format {}, and this program reads format {FORMAT}", json["format"]));
    }
    serde_json::from_value(json).map_err(unreadable)
}

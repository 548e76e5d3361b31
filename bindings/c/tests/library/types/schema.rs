//! From the source of a serde type to its JSON Schema. Whatever is not understood here fails the test, by name.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Map, Value, json};
use syn::{Attribute, Expr, Fields, GenericArgument, Item, Lit, Meta, PathArguments, Type, punctuated::Punctuated};

pub type Schemas = Map<String, Value>;

/// In a doc comment, it comes before the type that a game's interpreter puts in the place of this one.
const SEEN_AS: &str = "A frontend sees a `";
const UNDERSTOOD: &str = "default deny_unknown_fields expecting flatten from into rename rename_all skip \
    skip_serializing_if tag transparent try_from untagged";

/// Whether a frontend sends the JSON, and may leave out what has a default, or receives it.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    In,
    Out,
}

/// The serde types in some folders, each with the prefix of its schema's name. The first folder's come first.
pub struct Sources(Vec<(String, Vec<Item>)>);

impl Sources {
    pub fn new(own: (&str, PathBuf), shared: impl IntoIterator<Item = PathBuf>) -> Self {
        let folders = [own].into_iter().chain(shared.into_iter().map(|folder| ("", folder)));
        Self(folders.map(|(prefix, folder)| (prefix.to_owned(), items(&folder))).collect())
    }

    pub fn owns(&self, name: &str) -> bool {
        self.0[0].1.iter().any(|item| heading(item).is_some_and(|(own, _)| own == name))
    }

    /// Adds the schema of the type called `name`, and of all that it holds, and gives that schema's name.
    pub fn define(&self, name: &str, flow: Flow, schemas: &mut Schemas) -> String {
        let reference = self.named(name, flow, schemas);
        reference["$ref"].as_str().unwrap().rsplit('/').next().unwrap().to_owned()
    }

    fn named(&self, name: &str, flow: Flow, schemas: &mut Schemas) -> Value {
        let found = self.0.iter().find_map(|(prefix, items)| {
            let mut found = items.iter().filter(|item| heading(item).is_some_and(|(own, _)| own == name));
            found.next().inspect(|_| assert!(found.next().is_none(), "two types are `{name}`")).map(|it| (prefix, it))
        });
        let (prefix, item) = found.unwrap_or_else(|| panic!("no source has the serde type `{name}`"));
        let attributes = heading(item).unwrap().1;
        let serde = serde(attributes);
        if let Some(other) = seen_as(attributes).or_else(|| Some(syn::parse_str(serde.get("into")?).unwrap())) {
            return described(self.of(&other, flow, schemas), attributes);
        }
        let schema = match item {
            Item::Struct(wrapper) if matches!(wrapper.fields, Fields::Unnamed(_)) => {
                return described(self.fields(&wrapper.fields, None, flow, false, schemas), attributes);
            }
            Item::Struct(item) => self.fields(&item.fields, None, flow, serde.contains_key("default"), schemas),
            Item::Enum(item) if serde.contains_key("tag") || serde.contains_key("untagged") => {
                let variants = item.variants.iter().map(|variant| {
                    let tag = serde.get("tag").map(|tag| (tag.as_str(), spelling(variant, &serde)));
                    described(self.fields(&variant.fields, tag, flow, false, schemas), &variant.attrs)
                });
                json!({"oneOf": variants.collect::<Vec<_>>()})
            }
            Item::Enum(item) if item.variants.iter().all(|variant| variant.fields.is_empty()) => {
                json!({"type": "string", "enum": Vec::from_iter(item.variants.iter().map(|it| spelling(it, &serde)))})
            }
            _ => panic!("`{name}` needs a `tag`"),
        };
        let name = match name {
            "Described" => format!("{}Action", if prefix.is_empty() { "Plain" } else { prefix }),
            _ => format!("{prefix}{name}"),
        };
        schemas.entry(&name).or_insert(described(schema, attributes));
        json!({"$ref": format!("#/components/schemas/{name}")})
    }

    fn fields(
        &self,
        fields: &Fields,
        tag: Option<(&str, String)>,
        flow: Flow,
        has_defaults: bool,
        schemas: &mut Schemas,
    ) -> Value {
        if let Fields::Unnamed(wrapped) = fields {
            assert!(wrapped.unnamed.len() == 1 && tag.is_none(), "only one field may lack a name, and only untagged");
            return self.of(&wrapped.unnamed[0].ty, flow, schemas);
        }
        let mut required = Vec::from_iter(tag.iter().map(|(key, _)| (*key).to_owned()));
        let mut properties = Map::from_iter(tag.map(|(key, name)| (key.to_owned(), json!({"const": name}))));
        let mut flattened = Vec::new();
        for field in fields.iter().filter(|field| !serde(&field.attrs).contains_key("skip")) {
            let serde = serde(&field.attrs);
            let schema = self.of(&seen_as(&field.attrs).unwrap_or_else(|| field.ty.clone()), flow, schemas);
            if serde.contains_key("flatten") {
                flattened.push(schema);
                continue;
            }
            let name = serde.get("rename").cloned().unwrap_or_else(|| field.ident.as_ref().unwrap().to_string());
            let has_default = has_defaults || serde.contains_key("default") || parts(&field.ty).0 == "Option";
            if !(serde.contains_key("skip_serializing_if") || (flow == Flow::In && has_default)) {
                required.push(name.clone());
            }
            properties.insert(name, described(schema, &field.attrs));
        }
        let object = json!({"type": "object", "properties": properties, "required": required});
        if flattened.is_empty() { object } else { json!({"allOf": ([vec![object], flattened].concat())}) }
    }

    fn of(&self, rust: &Type, flow: Flow, schemas: &mut Schemas) -> Value {
        let (name, inner) = parts(rust);
        let mut inner = || self.of(inner.unwrap(), flow, schemas);
        match name.as_str() {
            "bool" => json!({"type": "boolean"}),
            "u8" | "u16" | "u32" | "u64" | "usize" => json!({"type": "integer", "minimum": 0}),
            "i8" | "i16" | "i32" | "i64" => json!({"type": "integer"}),
            "f32" | "f64" => json!({"type": "number"}),
            "str" | "String" => json!({"type": "string"}),
            "Value" => json!({}),
            "Box" | "Cow" => inner(),
            "Option" => json!({"oneOf": [inner(), {"type": "null"}]}),
            "Vec" => json!({"type": "array", "items": inner()}),
            "BTreeMap" => json!({"type": "object", "additionalProperties": inner()}),
            _ => self.named(&name, flow, schemas),
        }
    }
}

/// The items under `folder`, where an `index_type!` is the struct that it stands for.
fn items(path: &Path) -> Vec<Item> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| items(&entry.unwrap().path())).collect();
    } else if path.extension().is_none_or(|extension| extension != "rs") {
        return Vec::new();
    }
    let index_type = |input: syn::parse::ParseStream<'_>| {
        let (attributes, name) = (input.call(Attribute::parse_outer)?, input.parse::<syn::Ident>()?);
        input.parse::<syn::Token![<]>()?;
        input.parse::<Expr>()?;
        let mut item: syn::ItemStruct = syn::parse_str(&format!("#[derive(Serialize)] struct {name}(u8);"))?;
        item.attrs.extend(attributes);
        Ok(Item::Struct(item))
    };
    let expand = |item| match item {
        Item::Macro(call) if call.mac.path.segments.last().unwrap().ident == "index_type" => {
            call.mac.parse_body_with(index_type).unwrap()
        }
        item => item,
    };
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items.into_iter().map(expand).collect()
}

/// The name and attributes of a struct or an enum that serde reads or writes.
fn heading(item: &Item) -> Option<(String, &[Attribute])> {
    let (name, attributes) = match item {
        Item::Struct(item) => (&item.ident, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.attrs),
        _ => return None,
    };
    let is_serde =
        |meta: Meta| meta.path().segments.iter().any(|it| it.ident == "Serialize" || it.ident == "Deserialize");
    arguments(attributes, "derive").any(is_serde).then(|| (name.to_string(), &attributes[..]))
}

/// A type's bare name, and its last argument.
fn parts(rust: &Type) -> (String, Option<&Type>) {
    let last = match rust {
        Type::Path(path) => path.path.segments.last().unwrap(),
        Type::Reference(reference) => return parts(&reference.elem),
        _ => panic!("a field's type must be a name, with any arguments"),
    };
    let inner = if let PathArguments::AngleBracketed(list) = &last.arguments { list.args.last() } else { None };
    (last.ident.to_string(), if let Some(GenericArgument::Type(inner)) = inner { Some(inner) } else { None })
}

fn arguments(attributes: &[Attribute], name: &str) -> impl Iterator<Item = Meta> {
    let lists = attributes.iter().filter(move |attribute| attribute.path().is_ident(name));
    lists.flat_map(|list| list.parse_args_with(Punctuated::<Meta, syn::Token![,]>::parse_terminated).unwrap())
}

fn text(meta: &Meta) -> String {
    match meta.require_name_value().map(|pair| &pair.value) {
        Ok(Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. })) => text.value(),
        _ => String::new(),
    }
}

fn serde(attributes: &[Attribute]) -> BTreeMap<String, String> {
    let pairs = arguments(attributes, "serde").map(|meta| (meta.path().get_ident().unwrap().to_string(), text(&meta)));
    pairs
        .inspect(|(key, _)| assert!(UNDERSTOOD.split(' ').any(|known| known == key), "`serde({key})` is new"))
        .collect()
}

fn spelling(variant: &syn::Variant, of_enum: &BTreeMap<String, String>) -> String {
    assert_eq!(of_enum.get("rename_all").map(String::as_str), Some("snake_case"), "`{}`", variant.ident);
    let words = variant
        .ident
        .to_string()
        .chars()
        .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]))
        .skip(1)
        .collect::<String>();
    serde(&variant.attrs).remove("rename").unwrap_or(words.to_lowercase())
}

/// The first paragraph of a doc comment.
fn summary(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).map(|line| text(&line.meta));
    lines.take_while(|line| !line.is_empty()).collect::<String>().trim().to_owned()
}

fn seen_as(attributes: &[Attribute]) -> Option<Type> {
    Some(syn::parse_str(summary(attributes).split_once(SEEN_AS)?.1.split('`').next()?).unwrap())
}

fn described(mut schema: Value, attributes: &[Attribute]) -> Value {
    let summary = summary(attributes);
    if !summary.is_empty() {
        schema["description"] = summary.into();
    }
    schema
}

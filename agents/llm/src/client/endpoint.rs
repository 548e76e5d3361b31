//! One HTTP exchange with the endpoint. It follows no redirect, so the key goes nowhere else.

use std::{error::Error, iter, net::IpAddr};

use http::{
    HeaderMap, HeaderValue, StatusCode, Uri,
    header::{AUTHORIZATION, CONTENT_TYPE},
};
use parlour_sdk::SpecError;
use reqwest::{Client, ClientBuilder, Url, redirect::Policy};

const MAX_RESPONSE_BYTES: usize = 4 << 20;
const COMPLETIONS: &str = "/chat/completions";

pub struct Endpoint {
    /// The whole URL as it was written, for messages and for the cache.
    pub address: String,
    url: Url,
    client: Client,
}

pub struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Endpoint {
    /// `url` is the base of the API, or its chat-completions address.
    pub fn new(url: &str) -> Result<Self, SpecError> {
        let malformed = || SpecError::from("`endpoint` must be a URL that starts with http:// or https://");
        let uri: Uri = url.trim().parse().map_err(|_| malformed())?;
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme));
        let (scheme, authority) = scheme.zip(uri.authority()).ok_or_else(malformed)?;
        if authority.as_str().contains('@') {
            return Err("`endpoint` may not hold a name or password, since specs are stored; see `key_env`".into());
        }
        let base = match uri.path().trim_end_matches('/') {
            "" => "/v1",
            path => path.strip_suffix(COMPLETIONS).unwrap_or(path),
        };
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        let address = format!("{scheme}://{authority}{base}{COMPLETIONS}{query}");
        let url = Url::parse(&address).map_err(|error| format!("`endpoint` is no URL: {error}"))?;
        let client = builder(&url).build().or_else(|error| match scheme {
            "http" => builder(&url).tls_certs_only([]).build().map_err(|error| causes(&error)),
            _ => {
                Err(format!("{}; if there are no root certificates, install some or set SSL_CERT_FILE", causes(&error)))
            }
        })?;
        Ok(Self { address, url, client })
    }

    pub async fn post(&self, json: &str, authorization: Option<HeaderValue>) -> Result<Response, String> {
        let request = self.client.post(self.url.clone()).header(CONTENT_TYPE, "application/json");
        let request = request.headers(authorization.map(|value| (AUTHORIZATION, value)).into_iter().collect());
        let explain = |error: reqwest::Error| causes(&error.without_url());
        let (mut response, mut body) = (request.body(json.to_owned()).send().await.map_err(explain)?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(explain)? {
            if body.len() + chunk.len() > MAX_RESPONSE_BYTES {
                return Err("the response is over the length limit of 4 MiB".to_owned());
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response { status: response.status(), headers: response.headers().clone(), body })
    }
}

/// The environment's proxy is used, unless the endpoint is on this machine, where a proxy could not find it.
fn builder(url: &Url) -> ClientBuilder {
    // It fails only if the process has chosen a provider already, which then serves.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far less to build than AWS-LC")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder().user_agent(concat!("parlour/", env!("CARGO_PKG_VERSION"))).redirect(Policy::none());
    // A connection for each request costs little beside a model's reply, and none goes stale.
    let builder = builder.pool_max_idle_per_host(0);
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_own_address = host.parse().is_ok_and(|address: IpAddr| address.is_loopback() || address.is_unspecified());
    if is_own_address || host == "localhost" { builder.no_proxy() } else { builder }
}

/// reqwest's own message says only that the request failed.
fn causes(error: &(dyn Error + 'static)) -> String {
    iter::successors(Some(error), |&error| error.source()).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

//! Which sites may call the server.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri, header, uri::Authority};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::problem::Problem;

/// The sites whose pages may call the server, besides its own.
pub struct Origins {
    allowed: Vec<String>,
    is_loopback: bool,
}

impl Origins {
    pub fn new(given: &[String], bind: IpAddr) -> Result<Self, String> {
        let checked = |given: &String| {
            let origin = given.trim().trim_end_matches('/').to_lowercase();
            let is_origin = origin.parse::<Uri>().is_ok_and(|uri| {
                uri.scheme().zip(uri.authority()).is_some_and(|(scheme, host)| origin == format!("{scheme}://{host}"))
            });
            let refusal = || format!("`{given}` is not an origin, such as https://example.org");
            (is_origin || origin == "*").then_some(origin).ok_or_else(refusal)
        };
        Ok(Self { allowed: given.iter().map(checked).collect::<Result<_, _>>()?, is_loopback: bind.is_loopback() })
    }

    pub fn cors(&self) -> CorsLayer {
        let listed = self.allowed.iter().filter_map(|origin| HeaderValue::from_str(origin).ok());
        CorsLayer::new()
            .allow_origin(if self.allows("*") { AllowOrigin::any() } else { AllowOrigin::list(listed) })
            .allow_methods([Method::GET, Method::POST, Method::DELETE])
            .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, HeaderName::from_static("idempotency-key")])
    }

    fn allows(&self, origin: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed == "*" || allowed == origin)
    }

    pub fn check(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?").to_lowercase());
        let host = text(header::HOST).unwrap_or_default();
        let is_at_host = |origin: &str| origin.split_once("://").is_some_and(|(_, authority)| authority == host);
        let refusal = |what| Problem::new(StatusCode::FORBIDDEN, format!("{what} is not allowed; see --allow-origin"));
        // A page elsewhere can point its own name at this machine, and would then count as the server's own.
        if self.is_loopback && !is_this_machine(&host) && !self.allowed.iter().any(|origin| is_at_host(origin)) {
            return Err(refusal(format!("the host `{host}`")));
        }
        match text(header::ORIGIN) {
            Some(origin) if !is_at_host(&origin) && !self.allows(&origin) => {
                Err(refusal(format!("the origin `{origin}`")))
            }
            _ => Ok(()),
        }
    }
}

fn is_this_machine(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        authority.host() == "localhost" || authority.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

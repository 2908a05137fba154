//! Guards against cross-site requests (CSRF) and DNS rebinding. Any site that the browser has open
//! can send requests to a local port, or point its own name at it, so `Host` and `Origin` must be
//! our own. Also sets the security headers.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, SERVER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{ApiError, Server};

/// The `Server` header, by which a second `crownhead play` recognises the first.
pub(crate) const SERVER_NAME: &str = "crownhead";
const CSP: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn check_host_and_origin(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check(request.headers(), server.port) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, CSP),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
        (SERVER, SERVER_NAME),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(headers: &HeaderMap, port: u16) -> Result<(), ApiError> {
    let is_ours = |address: &str| {
        let (name, given_port) = address.rsplit_once(':').unwrap_or((address, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && given_port == port.to_string()
    };
    let all = |name| headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or(""));
    let (code, header) = if all(HOST).count() != 1 || !all(HOST).all(is_ours) {
        ("bad-host", "Host")
    } else if !all(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
        ("bad-origin", "Origin")
    } else {
        return Ok(());
    };
    Err(ApiError::new(
        StatusCode::FORBIDDEN,
        code,
        format!("the {header} must be 127.0.0.1:{port} or localhost:{port}"),
    ))
}

//! Why a request is refused, in the same JSON as the command line's refusals.

use std::fmt::Display;

use axum::Json;
use axum::extract::FromRequest;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use draughts_rules::{FenError, IllegalMove, ParseSquareError, ParseVariantError, Square};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::MAX_BODY_BYTES;

pub(super) struct Failure {
    status: StatusCode,
    code: &'static str,
    message: String,
    /// What the board should mark.
    squares: Vec<Square>,
}

impl Failure {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string(), squares: Vec::new() }
    }

    /// The request is well formed, but what it says cannot be used.
    pub(super) fn refused(code: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, message)
    }

    fn unreadable(status: StatusCode, reason: String) -> Self {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                "beyond-limit",
                format!("that is larger than the limit of {} MiB", MAX_BODY_BYTES >> 20),
            ),
            _ => Self::new(status, "bad-request", reason.chars().take(300).collect::<String>()),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self { status, code, message, squares } = self;
        let squares = super::record::names(squares);
        (status, Json(json!({ "error": { "code": code, "message": message, "squares": squares } })))
            .into_response()
    }
}

macro_rules! failures {
    ($($($kind:ty),+ => |$error:ident| $failure:expr;)*) => {$($(
        impl From<$kind> for Failure {
            fn from($error: $kind) -> Self {
                $failure
            }
        }
    )+)*};
}

failures! {
    IllegalMove => |reason| Self { squares: reason.squares(), ..Self::refused(reason.code(), reason) };
    FenError => |error| Self::refused("bad-fen", error);
    ParseSquareError => |error| Self::refused("bad-square", error);
    ParseVariantError => |error| Self::refused("bad-variant", error);
    BytesRejection, JsonRejection, QueryRejection => |rejection| Self::unreadable(rejection.status(), rejection.body_text());
}

/// A JSON body, which is refused with a [`Failure`].
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: axum::extract::Request, state: &S) -> Result<Self, Failure> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

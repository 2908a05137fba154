//! The API's error type. Its JSON has the same form as the command line's errors.

use std::fmt::Display;

use axum::Json;
use axum::extract::FromRequest;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use draughts_engine::LevelError;
use draughts_pdn::{EditError, TagNameError};
use draughts_rules::{FenError, IllegalMove, ParseSquareError, ParseVariantError, Square};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::MAX_BODY_BYTES;

/// axum's messages may quote the request, so they are truncated.
const MAX_REJECTION_CHARS: usize = 300;

pub(super) struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
    /// The squares that the page should highlight.
    squares: Vec<Square>,
}

impl ApiError {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string(), squares: Vec::new() }
    }

    /// The request is well formed, but what it says cannot be used.
    pub(super) fn unprocessable(code: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, message)
    }

    fn from_rejection(status: StatusCode, reason: String) -> Self {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                "beyond-limit",
                format!("that is larger than the limit of {} MiB", MAX_BODY_BYTES >> 20),
            ),
            _ => Self::new(
                status,
                "bad-request",
                reason.chars().take(MAX_REJECTION_CHARS).collect::<String>(),
            ),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let Self { status, code, message, squares } = self;
        let squares = super::record::square_names(squares);
        (status, Json(json!({ "error": { "code": code, "message": message, "squares": squares } })))
            .into_response()
    }
}

macro_rules! impl_from_errors {
    ($($($kind:ty),+ => |$error:ident| $converted:expr;)*) => {$($(
        impl From<$kind> for ApiError {
            fn from($error: $kind) -> Self {
                $converted
            }
        }
    )+)*};
}

impl_from_errors! {
    IllegalMove => |reason| Self { squares: reason.squares(), ..Self::unprocessable(reason.code(), reason) };
    EditError, FenError, LevelError, ParseSquareError, ParseVariantError, TagNameError => |error| Self::unprocessable(error.code(), error);
    BytesRejection, JsonRejection, QueryRejection => |rejection| Self::from_rejection(rejection.status(), rejection.body_text());
}

/// Like axum's `Json` extractor, but it rejects with an [`ApiError`].
pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: axum::extract::Request, state: &S) -> Result<Self, ApiError> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

//! The sizes past which input is refused. `docs/limits.md` states them for users.

/// Digits before the decimal point.
pub const MAX_DIGITS: usize = 15;
/// Digits after the decimal point.
pub const MAX_PLACES: usize = 9;
/// Brackets within brackets, and operators in a row.
pub const MAX_NESTING: usize = 100;
/// Bytes of one feature's requirements, or of its model.
pub const MAX_TEXT_BYTES: usize = 1_000_000;

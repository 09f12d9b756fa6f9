//! Requirements from documents, spreadsheets and other tools.

//! A document set into pages, then PDF; also Markdown.

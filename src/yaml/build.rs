//! Builds the tree from serde_yaml's values, walking the tokens in step to learn their places.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::syntax;
use super::tokens::{self, MAX_DEPTH, Mark, Token};
use super::tree::{Content, Slot, Style, Tree};
use crate::diagnostic::{Diagnostic, Span};
use crate::source::MAX_FILE_BYTES;
use crate::text::{grouped, quoted};

const EXPANDED_NODES_ALWAYS_ALLOWED: u64 = 1_000_000;
const EXPANSION_FACTOR: u64 = 10;

impl<'s> Tree<'s> {
    pub(crate) fn parse(source: &'s str) -> Result<Self, Diagnostic> {
        let scan = tokens::scan(source)?;
        let mut builder = Builder {
            tree: Tree {
                source,
                decoded: String::new(),
                slots: Vec::with_capacity(scan.tokens.len() / 2),
                comments: scan.comments,
            },
            tokens: &scan.tokens,
            consumed_to: 0,
            anchors: HashMap::new(),
            depth: 0,
            expanded: Size::default(),
            heaviest_alias: None,
            refusal: None,
        };
        // The iterator repeats an error for ever, so the first one must end the loop.
        for document in serde_yaml::Deserializer::from_str(source) {
            builder.anchors.clear();
            while builder.take(Mark::DocumentEnd).is_some() {}
            builder.take(Mark::DocumentStart);
            if let Err(error) = builder.node(None).deserialize(document) {
                let explain = || syntax::explain(source, &error);
                return Err(builder.refusal.unwrap_or_else(explain));
            }
        }
        builder.finish()
    }
}

/// How big something is with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: u64,
    text: u64,
}

impl Size {
    fn grow(&mut self, nodes: u64, text: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
        self.text = self.text.saturating_add(text);
    }
}

#[derive(Clone, Copy)]
struct Anchor {
    slot: u32,
    /// `None` while the anchored node is still open.
    size: Option<Size>,
}

struct Builder<'s, 'k> {
    tree: Tree<'s>,
    /// The tokens not yet matched with a value.
    tokens: &'k [Token],
    consumed_to: usize,
    anchors: HashMap<&'s str, Anchor>,
    depth: usize,
    expanded: Size,
    heaviest_alias: Option<(u64, Span)>,
    /// serde's errors are only strings, so an error of our own waits here.
    refusal: Option<Diagnostic>,
}

impl<'s, 'k> Builder<'s, 'k> {
    fn node(&mut self, lead: Option<Mark>) -> NodeSeed<'_, 's, 'k> {
        NodeSeed { builder: self, lead }
    }

    fn peek(&self) -> Option<Token> {
        self.tokens.first().copied()
    }

    fn take(&mut self, mark: Mark) -> Option<Span> {
        let token = self.peek().filter(|token| token.mark == mark)?;
        self.tokens = &self.tokens[1..];
        self.consumed_to = token.span.end();
        Some(token.span)
    }

    fn written(&self, span: Span) -> &'s str {
        self.tree.source.get(span.range()).unwrap_or_default()
    }

    fn refuse<E: de::Error>(&mut self, error: Diagnostic) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }

    /// The error for tokens and values that disagree, which only broken YAML is known to cause.
    fn out_of_step(&self) -> Diagnostic {
        syntax::first_error(self.tree.source).unwrap_or_else(|| {
            Diagnostic::new("this YAML is too unusual to read with certainty")
                .help("write it with plain keys, lists and values")
                .at(Span::point(self.consumed_to))
        })
    }

    /// Takes a node's anchor and tag. Returns the anchor's name, and whether the tag is `!!str`.
    fn properties(&mut self) -> Result<(Option<&'s str>, bool), Diagnostic> {
        let (mut anchor, mut is_string) = (None, false);
        loop {
            if let Some(span) = self.take(Mark::Anchor) {
                anchor = self.written(span).get(1..);
            } else if let Some(span) = self.take(Mark::Tag) {
                match self.written(span) {
                    "!!str" => is_string = true,
                    "!!int" | "!!float" | "!!bool" | "!!null" | "!!seq" | "!!map" | "!!merge" => {}
                    tag => {
                        return Err(Diagnostic::new(format!("{} is a YAML tag", quoted(tag)))
                            .help("put text that starts with `!` in quotes")
                            .at(span));
                    }
                }
            } else {
                return Ok((anchor, is_string));
            }
        }
    }

    /// Resolves an alias here, since serde_yaml errs when an anchor's name is used twice.
    fn alias(&mut self, span: Span) -> Result<Content, Diagnostic> {
        let name = self.written(span).get(1..).unwrap_or_default();
        let anchor = self.anchors.get(name).ok_or_else(|| self.out_of_step())?;
        let size = anchor.size.ok_or_else(|| {
            Diagnostic::new(format!("the alias {} is inside its own anchor", quoted(name)))
                .help("move it out, or give the anchor another name")
                .at(span)
        })?;
        self.expanded.grow(size.nodes - 1, size.text);
        let weight = size.nodes.saturating_add(size.text);
        if self.heaviest_alias.is_none_or(|(most, _)| weight > most) {
            self.heaviest_alias = Some((weight, span));
        }
        Ok(Content::Alias(anchor.slot))
    }

    /// Reads the next value as whatever the next token shows it to be.
    fn value<D: Deserializer<'s>>(
        &mut self,
        parser: D,
        is_string: bool,
    ) -> Result<(Content, Style), D::Error> {
        match self.peek() {
            Some(Token { mark, span }) if mark == Mark::Alias => {
                parser.deserialize_ignored_any(IgnoredAny)?;
                self.take(mark);
                let content = self.alias(span).map_err(|error| self.refuse(error))?;
                Ok((content, Style::Plain))
            }
            Some(Token { mark: mark @ Mark::Scalar(style), span }) => {
                self.take(mark);
                let content = parser.deserialize_str(ScalarVisitor(self, span))?;
                let is_null = matches!(self.written(span), "~" | "null" | "Null" | "NULL");
                match (is_string, is_null) {
                    (true, _) if style == Style::Plain => Ok((content, Style::Quoted)),
                    (_, true) => Ok((Content::Blank, style)),
                    _ => Ok((content, style)),
                }
            }
            _ => parser.deserialize_any(CollectionVisitor(self)),
        }
    }

    /// Reads one collection; `entries` reads what is inside it, and is told the style.
    fn collection<E: de::Error>(
        &mut self,
        opener: Mark,
        entries: impl FnOnce(&mut Self, Style) -> Result<(), E>,
    ) -> Result<Style, E> {
        let style = self.take(opener).map_or(Style::Plain, |_| Style::Flow);
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.refuse(tokens::too_deep(Span::point(self.consumed_to))));
        }
        entries(self, style)?;
        self.depth -= 1;
        if style == Style::Flow && self.take(Mark::Close).is_none() {
            return Err(self.refuse(self.out_of_step()));
        }
        Ok(style)
    }

    fn finish(mut self) -> Result<Tree<'s>, Diagnostic> {
        while self.take(Mark::DocumentEnd).is_some() {}
        if !self.tokens.is_empty() {
            return Err(self.out_of_step());
        }
        let Some((_, alias)) = self.heaviest_alias else {
            return Ok(self.tree);
        };
        let most_nodes =
            EXPANDED_NODES_ALWAYS_ALLOWED.max(self.tree.slots.len() as u64 * EXPANSION_FACTOR);
        let limit = if self.expanded.nodes > most_nodes {
            format!("{} nodes", grouped(most_nodes))
        } else if self.expanded.text > MAX_FILE_BYTES {
            format!("{} MiB of text", MAX_FILE_BYTES >> 20)
        } else {
            return Ok(self.tree);
        };
        Err(Diagnostic::new(format!(
            "with its aliases expanded, the file is over the limit of {limit}"
        ))
        .help("use fewer aliases, or split the file")
        .at(alias))
    }
}

/// Adds the next node to the tree. `lead` is the token that comes before it, if any.
struct NodeSeed<'b, 's, 'k> {
    builder: &'b mut Builder<'s, 'k>,
    lead: Option<Mark>,
}

impl<'s> DeserializeSeed<'s> for NodeSeed<'_, 's, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'s>>(self, parser: D) -> Result<(), D::Error> {
        let builder = self.builder;
        let lead = self.lead.and_then(|mark| builder.take(mark));
        let (anchor, is_string) = match builder.peek().map(|token| token.mark) {
            Some(Mark::Anchor | Mark::Tag) => {
                builder.properties().map_err(|error| builder.refuse(error))?
            }
            _ => (None, false),
        };

        let index = builder.tree.slots.len();
        let empty_at = builder.consumed_to;
        let start = builder.peek().map_or(empty_at, |token| token.span.start());
        builder.tree.slots.push(Slot {
            content: Content::Blank,
            style: Style::Plain,
            span: Span::default(),
            lead: 0,
            next: 0,
        });
        if let Some(name) = anchor {
            let slot = index as u32;
            builder.anchors.insert(name, Anchor { slot, size: None });
        }
        let before = builder.expanded;
        builder.expanded.grow(1, 0);

        let (content, style) = builder.value(parser, is_string)?;

        let span = Span::new(start.min(builder.consumed_to), builder.consumed_to);
        builder.tree.slots[index] = Slot {
            content,
            style,
            span,
            lead: lead.unwrap_or(span).start() as u32,
            next: builder.tree.slots.len() as u32,
        };
        // A node inside this one may have taken the name over.
        if let Some(anchor) = anchor.and_then(|name| builder.anchors.get_mut(name))
            && anchor.slot as usize == index
        {
            anchor.size = Some(Size {
                nodes: (builder.expanded.nodes - before.nodes).max(1),
                text: builder.expanded.text - before.text,
            });
        }
        Ok(())
    }
}

struct ScalarVisitor<'b, 's, 'k>(&'b mut Builder<'s, 'k>, Span);

impl<'s> Visitor<'s> for ScalarVisitor<'_, 's, '_> {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a scalar")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'s str) -> Result<Content, E> {
        let Self(builder, token) = self;
        // Borrowed text lies inside the source, so its address proves that the token is its own.
        let start = text.as_ptr().addr() - builder.tree.source.as_ptr().addr();
        let span = Span::new(start, start + text.len());
        if span.start() < token.start() || span.end() > token.end() {
            return Err(builder.refuse(builder.out_of_step()));
        }
        builder.expanded.grow(0, text.len() as u64);
        Ok(Content::Verbatim(span))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Content, E> {
        self.0.expanded.grow(0, text.len() as u64);
        let decoded = &mut self.0.tree.decoded;
        decoded.push_str(text);
        let span = Span::new(decoded.len() - text.len(), decoded.len());
        Ok(Content::Decoded(span))
    }
}

/// Visits a list, a mapping, or a value that was left out.
struct CollectionVisitor<'b, 's, 'k>(&'b mut Builder<'s, 'k>);

impl<'s> Visitor<'s> for CollectionVisitor<'_, 's, '_> {
    type Value = (Content, Style);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a mapping")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok((Content::Blank, Style::Plain))
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    /// Only a tag with no value after it, or broken YAML, comes here.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        if text.is_empty() {
            return self.visit_unit();
        }
        Err(self.0.refuse(self.0.out_of_step()))
    }

    fn visit_seq<A: SeqAccess<'s>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let style = self.0.collection(Mark::OpenList, |builder, style| {
            let lead = (style != Style::Flow).then_some(Mark::Dash);
            while items.next_element_seed(builder.node(lead))?.is_some() {
                if style == Style::Flow {
                    builder.take(Mark::Comma);
                }
            }
            Ok(())
        })?;
        Ok((Content::List, style))
    }

    fn visit_map<A: MapAccess<'s>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let style = self.0.collection(Mark::OpenMap, |builder, style| {
            while entries.next_key_seed(builder.node(Some(Mark::Key)))?.is_some() {
                entries.next_value_seed(builder.node(Some(Mark::Colon)))?;
                if style == Style::Flow {
                    builder.take(Mark::Comma);
                }
            }
            Ok(())
        })?;
        Ok((Content::Map, style))
    }
}

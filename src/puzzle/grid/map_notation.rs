//! How a map is spelt, in the standard symbols or a case's own.

use super::rules::{Cell, Map};
use crate::data::Data;
use crate::diagnostic::{Diagnostic, Span};
use crate::text::{counted, quoted};
use crate::yaml::{Node, Shape, Style};

const MIN_SIDE: usize = 3;
const MAX_SIDE: usize = 256;

const BLOCK_FORM: &str = "an unquoted `#` starts a comment, so quote the rows, or write `map: |` (or `expect: |`) with one row a line below it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbols {
    wall: u8,
    floor: u8,
    player: u8,
}

impl Symbols {
    pub(super) const STANDARD: Self = Self { wall: b'#', floor: b'.', player: b'@' };

    pub(super) fn read(node: Node<'_>) -> Result<Self, Diagnostic> {
        let [wall, floor, player] = node.fields("`symbols`", &["wall", "floor", "player"])?;
        let read = |node: Option<Node<'_>>, standard| {
            let Some(node) = node else { return Ok(standard) };
            match node.as_text().map(str::as_bytes) {
                Some(&[symbol @ b' '..=b'~']) => Ok(symbol),
                _ => Err(node
                    .unexpected("one printable ASCII character")
                    .help("put it in quotes, as in \"#\"")),
            }
        };
        let symbols = Self {
            wall: read(wall, Self::STANDARD.wall)?,
            floor: read(floor, Self::STANDARD.floor)?,
            player: read(player, Self::STANDARD.player)?,
        };
        if symbols.wall == symbols.floor || [symbols.wall, symbols.floor].contains(&symbols.player)
        {
            return Err(node
                .error(format!("two symbols are the same: {}", symbols.legend()))
                .help("give each its own character"));
        }
        Ok(symbols)
    }

    pub(super) fn write(self) -> Data {
        let symbol = |symbol: u8| Data::Text(char::from(symbol).into());
        Data::Map(vec![
            ("wall", symbol(self.wall)),
            ("floor", symbol(self.floor)),
            ("player", symbol(self.player)),
        ])
    }

    pub(super) fn rows(self, map: &Map) -> Vec<String> {
        let player = map.index(map.player);
        let symbol = |index: usize| match map.walls[index] {
            _ if index == player => char::from(self.player),
            true => char::from(self.wall),
            false => char::from(self.floor),
        };
        (0..map.height())
            .map(|row| (row * map.width..(row + 1) * map.width).map(symbol).collect())
            .collect()
    }

    fn has(self, character: char) -> bool {
        [self.wall, self.floor, self.player].map(char::from).contains(&character)
    }

    /// Whether `text` starts with a row of just `width` cells.
    fn starts_row(self, text: &str, width: usize) -> bool {
        text.split_at_checked(width).is_some_and(|(row, rest)| {
            let next = rest.chars().take(MAX_SIDE).find(|c| !c.is_whitespace());
            row.chars().all(|cell| self.has(cell)) && matches!(next, None | Some(',' | ']' | '/'))
        })
    }

    /// Whether `text` starts like a map of `model`'s size. A banner of `#` seldom has that width.
    pub(super) fn starts_map(self, text: &str, model: &Map) -> bool {
        self.starts_row(text, model.width)
            || (model.walls.len() == 9
                && self.starts_row(text, 9)
                && text[..9].contains(char::from(self.player)))
    }

    fn legend(self) -> String {
        let [wall, floor, player] = [self.wall, self.floor, self.player].map(char::from);
        format!("`{wall}` is a wall, `{floor}` floor and `{player}` the player")
    }

    pub(super) fn read_map(self, node: Node<'_>) -> Result<Map, Diagnostic> {
        let mut rows = Rows {
            symbols: self,
            cells: Vec::with_capacity(9),
            width: 0,
            count: 0,
            whole: node.span(),
        };
        match node.shape() {
            Shape::Text(text) => rows.push_text(text, node)?,
            Shape::List(items) => {
                for item in items {
                    let row = item.as_text().ok_or_else(|| match item.shape() {
                        Shape::Blank => item.error("this row of the map is empty").help(BLOCK_FORM),
                        _ => item
                            .unexpected("a row of a map")
                            .help("write a row as one string; several maps go under `outcomes`"),
                    })?;
                    rows.push(row, false, item.span())?;
                }
            }
            Shape::Blank | Shape::Map => return Err(node.unexpected("a map").help(BLOCK_FORM)),
        }
        rows.refuse_lost_row(node)?;
        if node.as_text().is_some() && (rows.count, rows.width) == (1, 9) {
            (rows.count, rows.width) = (3, 3);
        }
        rows.finish().map_err(|error| match node.style() {
            // No row can have been lost to a comment here.
            Style::Quoted | Style::Literal => error.help(self.legend()),
            _ => error,
        })
    }
}

/// A map being read.
struct Rows {
    symbols: Symbols,
    cells: Vec<u8>,
    width: usize,
    count: usize,
    whole: Span,
}

impl Rows {
    fn push_text(&mut self, text: &str, node: Node<'_>) -> Result<(), Diagnostic> {
        // Without `|`, YAML joins lines with spaces, and a row that starts with `#` has vanished.
        let is_block = node.style() == Style::Literal
            || (node.style() == Style::Quoted && text.contains('\n'));
        let (slash_parts_rows, space_is_padding) = (!self.symbols.has('/'), !self.symbols.has(' '));
        let lines = text
            .lines()
            .filter(|line| !(if space_is_padding { line.trim() } else { line }).is_empty());
        for row in lines.flat_map(|line| line.split(move |c| c == '/' && slash_parts_rows)) {
            self.push(row, is_block, node.span())?;
        }
        Ok(())
    }

    /// What is left when a row turns into a comment can still be a valid map, so look for the row.
    fn refuse_lost_row(&self, node: Node<'_>) -> Result<(), Diagnostic> {
        if node.style() == Style::Quoted {
            return Ok(());
        }
        let is_row = |(span, comment): &(Span, &str)| {
            let is_after_list = node.style() == Style::Flow && span.start() >= node.span().end();
            !is_after_list && self.symbols.starts_row(comment, self.width)
        };
        match node.nearby_comments().find(is_row) {
            Some((span, _)) => Err(misshapen("this row is read as a comment").at(span)),
            None => Ok(()),
        }
    }

    fn push(&mut self, row: &str, drop_spaces: bool, span: Span) -> Result<(), Diagnostic> {
        let is_padding = |c: char| c.is_whitespace() && !self.symbols.has(c);
        let before = self.cells.len();
        for character in row.trim_matches(is_padding).chars() {
            if self.symbols.has(character) {
                self.cells.push(character as u8);
            } else if !(drop_spaces && is_padding(character)) {
                return Err(self.stranger(character).at(span));
            }
            if self.cells.len() - before > MAX_SIDE || self.count == MAX_SIDE {
                let cause = format!("the map is over the limit of {MAX_SIDE}×{MAX_SIDE} cells");
                return Err(Diagnostic::new(cause).help("make it smaller").at(self.whole));
            }
        }
        let width = self.cells.len() - before;
        self.count += 1;
        if self.count > 1 && width != self.width {
            let found = format!(
                "row {} has {} and row 1 has {}",
                self.count,
                counted(width, "cell"),
                self.width
            );
            return Err(misshapen(&found).at(span));
        }
        self.width = width;
        Ok(())
    }

    fn stranger(&self, character: char) -> Diagnostic {
        match character {
            '/' => Diagnostic::new("a row holds a `/`")
                .help("write one row an item; several maps go under `outcomes`"),
            _ if character.is_whitespace() => Diagnostic::new("there is a space within a row")
                .help(format!("spaces are dropped only in a `|` block; {BLOCK_FORM}")),
            _ => Diagnostic::new(format!(
                "{} is not a symbol of this map",
                quoted(&character.to_string())
            ))
            .help(self.symbols.legend()),
        }
    }

    fn finish(self) -> Result<Map, Diagnostic> {
        if self.width.min(self.count) < MIN_SIDE {
            let found = format!(
                "this has {} of {}",
                counted(self.count, "row"),
                counted(self.width, "cell")
            );
            return Err(misshapen(&found).at(self.whole));
        }
        let is_player = |cell: &u8| *cell == self.symbols.player;
        let players = self.cells.iter().filter(|cell| is_player(cell)).count();
        let Some(index) = self.cells.iter().position(is_player).filter(|_| players == 1) else {
            return Err(
                misshapen(&format!("this has {}", counted(players, "player"))).at(self.whole)
            );
        };
        let walls = self.cells.iter().map(|&cell| cell == self.symbols.wall).collect();
        let map = Map { width: self.width, walls, player: Cell { row: 0, column: 0 } };
        Ok(Map { player: map.cell(index), ..map })
    }
}

fn misshapen(found: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "a map must be a rectangle of at least 3×3 with one player, but {found}"
    ))
    .help(BLOCK_FORM)
}

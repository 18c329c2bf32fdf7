//! Reading one case from its mapping.

use rustc_hash::FxHashMap;

use crate::puzzle::{KINDS, Kind, Task};
use crate::text::{joined, quoted};
use crate::yaml::{Fault, Node, Shape, is_word, switch};

const OWN_KEYS: [&str; 6] = ["name", "expect", "tags", "skip", "xfail", "description"];

/// A case's own keys, then one for each puzzle.
pub(super) const KEYS: [&str; OWN_KEYS.len() + KINDS.len()] = {
    let mut keys = [""; OWN_KEYS.len() + KINDS.len()];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = match index.checked_sub(OWN_KEYS.len()) {
            Some(kind) => KINDS[kind].guide.name,
            None => OWN_KEYS[index],
        };
        index += 1;
    }
    keys
};

/// A case as written, before it has the name and tags that its file gives it.
pub(super) struct Written<'t> {
    pub(super) name: Option<Node<'t>>,
    pub(super) tags: Vec<String>,
    pub(super) task: Box<dyn Task>,
    pub(super) skip: Option<String>,
    pub(super) xfail: Option<String>,
}

/// Keys that start with `x-` are ignored at the top of a document.
pub(super) fn is_extension(key: &str) -> bool {
    key.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("x-"))
}

pub(super) fn refuse_repeated_extensions(document: Node<'_>) -> Result<(), Fault> {
    let mut extensions = FxHashMap::default();
    for entry in document.own_entries().filter(|entry| is_extension(entry.name())) {
        if let Some(first) = extensions.insert(entry.name().to_lowercase(), entry) {
            return Err(entry.repeats(first).mend("give each `x-` key its own name"));
        }
    }
    Ok(())
}

pub(super) fn read(node: Node<'_>, is_document: bool) -> Result<Written<'_>, Fault> {
    if !node.is_map() {
        return Err(node.unexpected("a case").mend(
            "a case is a mapping, such as `- {wall: {vikings: J, saxons: E}, expect: vikings}`",
        ));
    }
    let [name, expect, tags, skip, xfail, description, setups @ ..] = node
        .fields_ignoring("a case", &KEYS, |key| is_document && is_extension(key))
        .map_err(point_inward)?;
    if is_document {
        refuse_repeated_extensions(node)?;
    }

    let mut setups = KINDS.iter().zip(setups).filter_map(|(&kind, setup)| Some((kind, setup?)));
    let Some((kind, setup)) = setups.next() else {
        let kinds = joined(KINDS.iter().map(|kind| kind.name()), "`, `");
        return Err(node.fault("this case has no setup").mend(format!("give it one of `{kinds}`")));
    };
    if let Some((other, second)) = setups.next() {
        return Err(second
            .fault(format!("this case has both `{}` and `{}`", kind.name(), other.name()))
            .mend("keep one; if a new case starts here, it is missing its `- `"));
    }

    let mut task = kind.read(setup).map_err(|fault| point_outward(fault, kind))?;
    match expect {
        // Taking a lost answer for a missing one would let `bless` write another in its place.
        Some(expect) if !expect.is_blank() || task.is_lost_to_comment(expect) => {
            task.read_expect(expect).map_err(|fault| point_outward(fault, kind))?;
        }
        _ => {}
    }
    read_text(description, "a description")?;
    Ok(Written {
        name: read_text(name, "a name")?,
        tags: read_tags(tags)?,
        task,
        skip: read_reason(skip, "skip")?,
        xfail: read_reason(xfail, "xfail")?,
    })
}

/// Explains a setup's key that stands in the case itself.
fn point_inward(fault: Fault) -> Fault {
    let owns = |kind: &&Kind| kind.guide.keys.iter().any(|key| is_stray(&fault, key.name));
    match KINDS.iter().find(owns) {
        Some(kind) => {
            fault.mend(format!("it belongs inside `{}`, so indent it further", kind.name()))
        }
        None => fault,
    }
}

/// Explains a case's key that stands in its setup or expectation.
fn point_outward(fault: Fault, kind: Kind) -> Fault {
    match OWN_KEYS.iter().find(|key| is_stray(&fault, key)) {
        Some(key) => fault.mend(format!(
            "`{key}` belongs beside `{}`, not inside it, so indent it less",
            kind.name()
        )),
        None => fault,
    }
}

fn is_stray(fault: &Fault, key: &str) -> bool {
    fault.stray_key.as_deref().is_some_and(|stray| is_word(stray, key))
}

/// `node`, unless it is blank. It must be text.
pub(super) fn read_text<'t>(
    node: Option<Node<'t>>,
    wanted: &str,
) -> Result<Option<Node<'t>>, Fault> {
    let Some(node) = node else { return Ok(None) };
    match node.shape() {
        Shape::Blank => Ok(None),
        Shape::Text(text) => Ok((!text.trim().is_empty()).then_some(node)),
        Shape::List(_) | Shape::Map => Err(node.unexpected(wanted).mend("put the text in quotes")),
    }
}

pub(super) fn read_tags(node: Option<Node<'_>>) -> Result<Vec<String>, Fault> {
    let Some(node) = node.filter(|node| !node.is_blank()) else { return Ok(Vec::new()) };
    let is_parting = |c: char| c == ',' || c.is_whitespace();
    match (node.shape(), node.text("a tag")) {
        (Shape::List(items), _) => items.map(|item| item.text("a tag").map(String::from)).collect(),
        (_, Ok(text)) if text.contains(is_parting) => {
            Err(node.fault(format!("{} could be one tag or several", quoted(text))))
        }
        (_, tag) => tag.map(|tag| vec![tag.to_owned()]),
    }
    .map_err(|fault| fault.mend("write a list, such as `tags: [slow, published]`"))
}

fn read_reason(node: Option<Node<'_>>, key: &str) -> Result<Option<String>, Fault> {
    let Some(node) = node else { return Ok(None) };
    let mend = || format!("write `{key}: REASON`, or `{key}: false` to turn it off");
    let text = node.text("a reason").map_err(|fault| fault.mend(mend()))?;
    match switch(text) {
        Some(is_on) => Ok(is_on.then(|| format!("marked `{key}`"))),
        // Taking these for reasons would switch a case off just when its author meant it on.
        None if matches!(text, "0" | "n" | "N") => {
            Err(node.fault(format!("`{text}` could be a reason or mean no")).mend(mend()))
        }
        None => Ok(Some(text.to_owned())),
    }
}

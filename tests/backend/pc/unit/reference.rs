//! The page of `regy/ui/2`'s messages, from the JSON Schema of the types.

use std::collections::BTreeMap;

use regy::domain::protocol::{
    Reply, Request,
    hello::{Hello, HelloReply},
};
use schemars::generate::{SchemaGenerator, SchemaSettings};
use serde_json::Value;

use crate::generated::assert_fresh;

const HEAD: &str = "# Messages of `regy/ui/2`

Generated from `src/backend/pc/domain/protocol` by `ops/dev generate`. [protocol.md](protocol.md) has the framing and the
handshake. A field marked `?` may be left out.
";

#[test]
fn the_generated_page_of_messages_is_fresh() {
    let mut sent = SchemaGenerator::new(SchemaSettings::default().for_deserialize());
    let mut received = SchemaGenerator::new(SchemaSettings::default().for_serialize());
    let _ = (sent.subschema_for::<Request>(), sent.subschema_for::<Hello>());
    let _ = (received.subschema_for::<Reply>(), received.subschema_for::<HelloReply>());
    let types: BTreeMap<_, _> =
        received.take_definitions(false).into_iter().chain(sent.take_definitions(false)).collect();

    let mut page = HEAD.to_owned();
    let part_of = |name: &str| ["Request", "Reply"].iter().position(|end| name.ends_with(end)).unwrap_or(2);
    for (part, title) in ["Requests", "Replies", "Types"].iter().enumerate() {
        page += &format!("\n## {title}\n");
        for (name, schema) in types.iter().filter(|(name, _)| part_of(name) == part) {
            page += &format!("\n### {name}\n");
            for block in [meaning(schema), fields_table(schema), variants_table(schema)] {
                page += &if block.is_empty() { block } else { format!("\n{block}\n") };
            }
        }
    }
    assert_fresh("docs/protocol-messages.md", &page);
}

fn meaning(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|")
}

/// The tag comes first.
fn fields(schema: &Value) -> Vec<(String, &Value)> {
    let is_required =
        |name: &str| schema["required"].as_array().is_some_and(|all| all.iter().any(|it| it == name));
    let mut all: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
    all.sort_by_key(|(name, field)| (field.get("const").is_none(), *name));
    all.into_iter()
        .map(|(name, it)| (format!("`{name}{}`", if is_required(name) { "" } else { "?" }), it))
        .collect()
}

fn fields_table(schema: &Value) -> String {
    let rows = fields(schema)
        .into_iter()
        .map(|(name, it)| format!("| {name} | {} | {} |", type_of(it), meaning(it)));
    table("| Field | Type | Meaning |\n|---|---|---|", rows)
}

fn variants_table(schema: &Value) -> String {
    if schema.get("enum").is_some() {
        return type_of(schema);
    }
    let row = |variant: &Value| {
        let notes = fields(variant).into_iter().filter(|(_, it)| !meaning(it).is_empty());
        let notes = notes.map(|(name, it)| format!(" {name}: {}", meaning(it))).collect::<String>();
        format!("| {} | {} |", type_of(variant), (meaning(variant) + &notes).trim())
    };
    table("| One of | Meaning |\n|---|---|", variants(schema).iter().map(row))
}

fn variants(schema: &Value) -> &[Value] {
    schema["oneOf"].as_array().or(schema["anyOf"].as_array()).map_or(&[], Vec::as_slice)
}

fn table(head: &str, rows: impl Iterator<Item = String>) -> String {
    let lines: Vec<_> = [head.to_owned()].into_iter().chain(rows).collect();
    if lines.len() > 1 { lines.join("\n") } else { String::new() }
}

fn type_of(schema: &Value) -> String {
    let either = |all: Vec<String>| all.join(" or ");
    let link = schema["$ref"].as_str().and_then(|it| it.rsplit('/').next());
    let link = link.map(|name| format!("[{name}](#{})", name.to_lowercase()));
    if schema.get("properties").is_some() {
        let own = fields(schema).into_iter().map(|(name, it)| format!("{name}: {}", type_of(it)));
        return own
            .chain(link.map(|link| format!("and the fields of {link}")))
            .collect::<Vec<_>>()
            .join(", ");
    }
    let plain = |name: &Value| match name.as_str().unwrap_or("any") {
        "array" => format!("list of {}", type_of(&schema["items"])),
        name => name.to_owned(),
    };
    match (link, schema.get("const"), schema["enum"].as_array(), schema["type"].as_array()) {
        (Some(link), ..) => link,
        (_, Some(constant), ..) => format!("`{constant}`"),
        (_, _, Some(values), _) => either(values.iter().map(|it| format!("`{it}`")).collect()),
        (.., Some(names)) => either(names.iter().map(plain).collect()),
        _ if variants(schema).is_empty() => plain(&schema["type"]),
        _ => either(variants(schema).iter().map(type_of).collect()),
    }
}

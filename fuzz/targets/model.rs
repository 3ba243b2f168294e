//! Saved models. One that opens is shown in every format, and saved again.

#![no_main]

use inducta::Model;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(model) = Model::from_json(text) else { return };
    inducta_fuzz::show(&model);
    Model::from_json(&model.to_json()).unwrap();
});

// Changing bytes at random nearly always breaks the JSON, so most changes are made to one value.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let changed = serde_json::from_slice(&bytes[..size]).ok().filter(|_| seed % 8 != 0);
    match changed.map(|model| change(model, seed.into()).to_string()) {
        Some(text) if text.len() <= most => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});

fn change(mut model: Value, seed: u64) -> Value {
    let (mut rng, mut places) = (inducta_base::seeded(seed, 0), Vec::new());
    list_places(&model, String::new(), &mut places);
    let mut pick = |count: usize| rand::RngExt::random_range(&mut rng, 0..count);
    let other = model.pointer(&places[pick(places.len())]).unwrap().clone();
    let value = model.pointer_mut(&places[pick(places.len())]).unwrap();
    match value {
        _ if std::mem::discriminant(value) == std::mem::discriminant(&other) => *value = other,
        Value::String(text) => {
            let (size, mut bytes) = (text.len(), text.clone().into_bytes());
            bytes.resize(size + 16, 0);
            let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, size, size + 16);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        Value::Number(_) => {
            let edges = [
                "0",
                "1",
                "2",
                "-1",
                "0.5",
                "1e308",
                "-1e308",
                "4294967295",
                "18446744073709551615",
            ];
            *value = edges[pick(edges.len())].parse().unwrap();
        }
        Value::Array(items) if !items.is_empty() => match pick(3) {
            0 => items.clear(),
            1 => _ = items.remove(pick(items.len())),
            _ => items.push(items[pick(items.len())].clone()),
        },
        Value::Object(keys) if !keys.is_empty() => {
            keys.remove(&keys.keys().nth(pick(keys.len())).unwrap().clone());
        }
        _ => *value = other,
    }
    model
}

/// The JSON pointer of `value` and of everything in it.
fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    let mut enter = |key: &str, inner| {
        list_places(
            inner,
            format!("{place}/{}", key.replace('~', "~0").replace('/', "~1")),
            places,
        );
    };
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, own)| enter(&at.to_string(), own))
        }
        Value::Object(keys) => keys.iter().for_each(|(key, own)| enter(key, own)),
        _ => {}
    }
    places.push(place);
}

//! Hnefi's library for JavaScript. Values cross as JSON, so that the caller has nothing to free; their types are
//! declared in the package's `src` folder.

mod game;
mod records;
mod review;
mod rules;
mod session;

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!("build in bindings/web and without RUSTFLAGS, so that .cargo/config.toml turns SIMD on");

/// An error is thrown, with its message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;

fn words(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

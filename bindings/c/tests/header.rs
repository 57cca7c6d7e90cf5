//! The committed header is the one that the source gives.

use std::path::Path;

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_root_or_default(root))
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap();
    let (mut expected, path) = (Vec::new(), root.join("include/hexcgt.h"));
    bindings.write(&mut expected);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert!(
        std::fs::read(&path).unwrap() == expected,
        "run: UPDATE_DOCS=1 cargo test -p hexcgt-c"
    );
}

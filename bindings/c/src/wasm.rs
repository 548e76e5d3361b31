//! What the library needs besides, as the WebAssembly module of `bindings/javascript`: memory, files and entropy.

use std::{ffi::c_char, panic, ptr};

use parlour_live::{Error, from_json, menu::Menu};

use crate::{ParlourError, ParlourLobby, ParlourTable, boundary::*};

#[link(wasm_import_module = "parlour")]
unsafe extern "C" {
    fn fill_at_random(bytes: *mut u8, length: usize) -> bool;
    fn report_panic(message: *const u8, length: usize);
}

/// A panic cannot be caught here. It ends in a trap, which says nothing, so its message is handed over first.
#[unsafe(no_mangle)]
extern "C" fn parlour_start() {
    panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        // SAFETY: the message outlasts the call.
        unsafe { report_panic(message.as_ptr(), message.len()) }
    }));
}

/// So many zero bytes, or NULL if there is no room.
#[unsafe(no_mangle)]
extern "C" fn parlour_bytes_new(length: usize) -> *mut u8 {
    let mut bytes = Vec::<u8>::new();
    bytes.try_reserve_exact(length).map_or(ptr::null_mut(), |()| {
        bytes.resize(length, 0);
        Box::into_raw(bytes.into_boxed_slice()).cast()
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn parlour_bytes_free(bytes: *mut u8, length: usize) {
    // SAFETY: they came from `parlour_bytes_new` with this length, and are freed once.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(bytes, length)) });
}

/// Keeps a copy of `bytes` as the file that a spec means by `path`.
#[unsafe(no_mangle)]
unsafe extern "C" fn parlour_file_hold(path: *const c_char, bytes: *const u8, length: usize) -> *mut ParlourError {
    // SAFETY: both came from `parlour_bytes_new`, and the path ends in a zero byte.
    unsafe {
        guard(|| {
            parlour_text::hold(text(path, "path")?.into(), std::slice::from_raw_parts(bytes, length).to_vec());
            Ok(())
        })
    }
}

fn menu(lobby: &ParlourLobby) -> Result<Menu> {
    Ok(Menu::new(&lobby.0, &[], &[]).map_err(Error::from)?)
}

/// For the static site: the games on the menu that a server has by default.
#[unsafe(no_mangle)]
unsafe extern "C" fn parlour_lobby_menu(lobby: &ParlourLobby, out: *mut *mut c_char) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&menu(lobby)?.listing(&lobby.0)))) }
}

/// For the static site: the table that a server would open for this `order`.
#[unsafe(no_mangle)]
unsafe extern "C" fn parlour_table_order(
    lobby: &ParlourLobby,
    order: *const c_char,
    out: *mut *mut ParlourTable,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let table = menu(lobby)?.table(&lobby.0, from_json(text(order, "order")?)?, None, 0, |_| {})?;
            Ok(into_handle(ParlourTable(table.into())))
        })
    }
}

/// The name by which `getrandom` finds its `custom` backend.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    bytes: *mut u8,
    length: usize,
) -> std::result::Result<(), getrandom::Error> {
    // SAFETY: `getrandom` lends so many bytes to be written.
    unsafe { fill_at_random(bytes, length) }.then_some(()).ok_or(getrandom::Error::UNSUPPORTED)
}

//! macOS gives a file that is double-clicked to the application's delegate, and not as an argument. winit's delegate has
//! no method to receive it, so one is added.

use std::path::PathBuf;
use std::sync::OnceLock;

use iced::futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use objc2::ffi::class_addMethod;
use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::sel;
use objc2_foundation::{NSArray, NSURL};

type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);

static SENDER: OnceLock<UnboundedSender<PathBuf>> = OnceLock::new();

/// To be called once the event loop has been made, and before it runs. Should winit's class be missing, none ever come.
pub fn opened_files() -> UnboundedReceiver<PathBuf> {
    let (sender, receiver) = mpsc::unbounded();
    if let (Some(delegate), Ok(())) = (AnyClass::get(c"WinitApplicationDelegate"), SENDER.set(sender)) {
        // SAFETY: the function has the signature of `application:openURLs:`, which "v@:@@" spells out.
        unsafe {
            let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
            class_addMethod(
                std::ptr::from_ref(delegate).cast_mut(),
                sel!(application:openURLs:),
                method,
                c"v@:@@".as_ptr(),
            );
        }
    }
    receiver
}

/// The window shows one campaign, so of several files the first is taken.
extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    if let Some((sender, path)) = SENDER.get().zip(urls.firstObject().and_then(|url| url.path())) {
        let _ = sender.unbounded_send(path.to_string().into());
    }
}

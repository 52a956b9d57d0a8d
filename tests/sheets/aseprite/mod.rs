//! Aseprite's own files.

mod blend;
mod damage;
mod drawing;
mod marks;
mod writer;

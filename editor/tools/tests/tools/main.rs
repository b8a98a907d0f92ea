//! Commands as lines of text, and gestures as pointer events, judged by the map that results.

mod commands;
mod entities;
mod gestures;
mod hinges;
mod mapper;
mod organising;
mod playing;
mod scripting;
mod timeline;

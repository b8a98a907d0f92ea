//! The id Tech 4 script compiler and machine.

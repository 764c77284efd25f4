//! The crate's build puts the C library into this archive. The adapters call it directly.

extern crate aws_lc_sys;

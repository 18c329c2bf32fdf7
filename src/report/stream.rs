//! Writing a large report on all threads.

use std::io::{self, Write};

use rayon::prelude::*;

/// How many cases are rendered at a time.
pub(super) const CASES_A_PIECE: usize = 512;

/// Renders `pieces` on all threads and writes them in order, holding only a few at a time.
pub(super) fn stream<T: Sync>(
    out: &mut dyn Write,
    pieces: &[T],
    render: impl Fn(&T, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let mut buffers = vec![Vec::new(); 8 * rayon::current_num_threads()];
    for batch in pieces.chunks(buffers.len()) {
        batch.par_iter().zip(&mut buffers).try_for_each(|(piece, buffer)| {
            buffer.clear();
            render(piece, buffer)
        })?;
        buffers[..batch.len()].iter().try_for_each(|buffer| out.write_all(buffer))?;
    }
    Ok(())
}

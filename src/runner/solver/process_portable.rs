//! A child driven by one thread for each pipe, where there is no `poll` and no process group.
//!
//! Build with `--cfg portable_processes` to test this on Unix.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::streams::{Stream, Streams, piped};

/// How long to go on reading after the exit, if something that the child started holds its pipes.
const LAST_READS: Duration = Duration::from_millis(250);

type Chunk = (Stream, Vec<u8>);

pub(super) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Chunk>,
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        // A bounded channel makes a flood wait, so that it takes no memory.
        let (chunks, output) = mpsc::sync_channel(16);
        let mut process = Self { child: piped(words).spawn()?, input: Some(input), output };

        let child = &mut process.child;
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            thread::Builder::new()
                .spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)))?;
            forward(stdout, Stream::Out, chunks.clone())?;
            forward(stderr, Stream::Err, chunks)?;
        }
        Ok(process)
    }

    pub(super) fn send(&mut self, bytes: Vec<u8>) {
        // A program needn't read its input. What it prints is judged all the same.
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    /// Closes the input once all that was sent has been taken.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits up to `patience` for something to happen. Once the child has exited, takes in the
    /// rest of its output and returns its status.
    pub(super) fn pump(
        &mut self,
        patience: Duration,
        streams: &mut Streams,
    ) -> io::Result<Option<ExitStatus>> {
        match self.output.recv_timeout(patience) {
            Ok((stream, bytes)) => streams.take_in(stream, &bytes),
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(patience.min(Duration::from_millis(1)))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        let exited = Instant::now();
        while let Some(Ok((stream, bytes))) =
            LAST_READS.checked_sub(exited.elapsed()).map(|left| self.output.recv_timeout(left))
        {
            streams.take_in(stream, &bytes);
        }
        Ok(Some(status))
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    chunks: SyncSender<Chunk>,
) -> io::Result<()> {
    let reader = move || {
        let mut buffer = vec![0; 16 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && chunks.send((stream, buffer[..count].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(reader).map(drop)
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        if cfg!(windows) && matches!(self.child.try_wait(), Ok(None)) {
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.child.id().to_string()])
                .output();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

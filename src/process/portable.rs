//! Running programs where there is no supervisor: one thread for each pipe, and nothing measured.

use std::io::{self, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Launch;
use super::streams::{Stream, Streams};

/// How long to go on reading after the exit, if something that the child started holds its pipes.
const LAST_READS: Duration = Duration::from_millis(250);

type Chunk = (Stream, Vec<u8>);

pub(super) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Chunk>,
    is_ended: bool,
}

pub(super) struct Launcher(Launch);

impl Launcher {
    pub(super) fn new(launch: Launch) -> Self {
        Self(launch)
    }

    pub(super) fn start(&self) -> io::Result<Process> {
        let mut command = self.0.command(&self.0.words[0], None);
        command
            .args(&self.0.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        // A bounded channel makes a flood wait, so that it takes no memory.
        let (chunks, output) = mpsc::sync_channel(16);
        let mut process =
            Process { child: command.spawn()?, input: Some(input), output, is_ended: false };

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
}

impl Process {
    pub(super) fn send(&mut self, bytes: Vec<u8>) {
        // A program needn't read its input. What it prints is judged all the same.
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    /// Closes the input once all that was sent has been taken.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits up to `patience` for something to happen. Notes it in `streams`.
    pub(super) fn pump(&mut self, patience: Duration, streams: &mut Streams) -> io::Result<()> {
        match self.output.recv_timeout(patience) {
            Ok((stream, bytes)) => streams.take_in(stream, &bytes),
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(patience.min(Duration::from_millis(1)))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if self.child.try_wait()?.is_some() {
            self.stop(streams);
        }
        Ok(())
    }

    /// Ends the program, and takes in the rest of its output.
    pub(super) fn stop(&mut self, streams: &mut Streams) {
        self.kill();
        streams.exit = self.child.wait().ok();
        let exited = Instant::now();
        while let Some(Ok((stream, bytes))) =
            LAST_READS.checked_sub(exited.elapsed()).map(|left| self.output.recv_timeout(left))
        {
            streams.take_in(stream, &bytes);
        }
    }

    /// Each step fails only if there is nothing left to end.
    fn kill(&mut self) {
        if std::mem::replace(&mut self.is_ended, true) {
            return;
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        if cfg!(windows) && matches!(self.child.try_wait(), Ok(None)) {
            let _ = std::process::Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.child.id().to_string()])
                .output();
        }
        let _ = self.child.kill();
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
        self.kill();
        let _ = self.child.wait();
    }
}

//! PulseAudio's protocol, which PipeWire speaks too. It needs no library.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use jamb_job::{Job, JobContext, no_wake};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
};

use crate::mixer::SharedMixer;

const RATE: u32 = 48_000;
const FRAME_BYTES: u32 = 8;
/// 60 ms from the mixer to the speakers.
const LATENCY_BYTES: u32 = RATE * 60 / 1000 * FRAME_BYTES;
/// A server that says nothing for this long is given up.
const PATIENCE: Duration = Duration::from_secs(5);

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

/// Dropping the job ends the stream at the server's next request.
pub(super) fn start(
    mixer: SharedMixer,
) -> Result<Job<Result<(), ProtocolError>>, Box<dyn Error + Send + Sync>> {
    let path =
        pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?;
    let socket = UnixStream::connect(path)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let mut connection =
        Connection { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
    let stream = connection.create_stream()?;
    Ok(Job::spawn("feeding the sound server", &no_wake(), move |job| {
        connection.feed(&stream, &mixer, job)
    }))
}

impl Connection {
    fn ask<Reply: CommandReply>(
        &mut self,
        tag: u32,
        command: &Command,
    ) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), tag, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn create_stream(&mut self) -> Result<CreatePlaybackStreamReply, ProtocolError> {
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let auth = AuthParams {
            version: self.version,
            supports_shm: false,
            supports_memfd: false,
            // The server wants one of this length even from a user whom it knows by the socket.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        };
        let reply: AuthReply = self.ask(0, &Command::Auth(auth))?;
        self.version = self.version.min(reply.version);
        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Jamb");
        props.set(Prop::MediaName, c"Preview");
        self.ask::<SetClientNameReply>(1, &Command::SetClientName(props.clone()))?;
        let stream = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length: LATENCY_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..PlaybackStreamParams::default()
        };
        self.ask(2, &Command::CreatePlaybackStream(stream))
    }

    fn feed(
        &mut self,
        stream: &CreatePlaybackStreamReply,
        mixer: &SharedMixer,
        job: &JobContext,
    ) -> Result<(), ProtocolError> {
        let mut wanted_bytes = stream.requested_bytes;
        let mut frames = Vec::new();
        while !job.is_cancelled() {
            let count = (wanted_bytes / FRAME_BYTES).min(RATE);
            if count == 0 {
                let (_, command) = protocol::read_command_message(&mut self.socket, self.version)?;
                if let Command::Request(request) = command {
                    wanted_bytes += request.length;
                }
                continue;
            }
            frames.resize(count as usize, [0.0; 2]);
            mixer.lock().render(&mut frames, RATE);
            let bytes =
                Vec::from_iter(frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
            protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
            wanted_bytes -= count * FRAME_BYTES;
        }
        Ok(())
    }
}

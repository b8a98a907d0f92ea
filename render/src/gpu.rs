//! The device to draw with, and how much quality it can afford.

use crate::pool::Pool;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no graphics adapter was found. Install a Vulkan or OpenGL driver: on Debian or Ubuntu, \
         `sudo apt install libvulkan1 mesa-vulkan-drivers`, which also works without a graphics card"
    )]
    NoAdapter,
    #[error("the graphics adapter \"{adapter}\" could not be opened: {cause}")]
    NoDevice { adapter: String, cause: String },
    #[error(
        "a picture of {width}x{height} cannot be drawn: each side must be from 1 to {limit} pixels"
    )]
    BadSize { width: u32, height: u32, limit: u32 },
    #[error("the picture could not be read back from the graphics adapter: {0}")]
    ReadBack(String),
}

/// A device and its queue. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    backend: wgpu::Backend,
    is_software: bool,
    is_frugal: bool,
    pub(crate) vertices: Pool,
    pub(crate) indices: Pool,
}

impl Gpu {
    /// Draws with a device that a window has opened.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let wgpu::AdapterInfo { backend, device_type, .. } = device.adapter_info();
        let is_software = device_type == wgpu::DeviceType::Cpu;
        let [vertices, indices] =
            [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX].map(Pool::new);
        Self { device, queue, backend, is_software, is_frugal: is_software, vertices, indices }
    }

    /// Each is tried only if those before it have no adapter: Vulkan is the best tested, and
    /// starting the others takes time and memory. `WGPU_BACKEND` narrows them.
    pub fn backends_in_turn() -> impl Iterator<Item = wgpu::Backends> {
        use wgpu::Backends;
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let tiers = [Backends::VULKAN | Backends::METAL, Backends::DX12, Backends::GL];
        let built = wgpu::Instance::enabled_backend_features();
        tiers.into_iter().map(move |tier| tier & allowed & built).filter(|tier| !tier.is_empty())
    }

    /// Opens a device that needs no display.
    pub fn headless() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
        let adapter = Self::backends_in_turn()
            .find_map(|backends| {
                let instance =
                    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor() });
                pollster::block_on(
                    instance.request_adapter(&wgpu::RequestAdapterOptions::default()),
                )
                .ok()
            })
            .ok_or(Error::NoAdapter)?;
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request =
            wgpu::DeviceDescriptor { label: Some("jamb"), required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&request)).map_err(|cause| {
                Error::NoDevice { adapter: adapter.get_info().name, cause: cause.to_string() }
            })?;
        Ok(Self::new(device, queue))
    }

    /// Whether the adapter rasterises on the CPU, where multisampling and anisotropy each triple a frame's cost.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Mesa's software Vulkan driver, or one like it.
    pub(crate) fn is_software_vulkan(&self) -> bool {
        self.is_software && self.backend == wgpu::Backend::Vulkan
    }

    /// Whether looks give way to speed.
    pub(crate) fn is_frugal(&self) -> bool {
        self.is_frugal
    }

    /// Multisamples even without a graphics card: slow, but smooth enough for a still picture.
    pub fn with_full_quality(self) -> Self {
        Self { is_frugal: false, ..self }
    }

    /// Finishes pending uploads, which frees their staging copies.
    pub fn flush(&self) {
        self.queue.submit([]);
        // A lost device shows again at the next draw, where it can be reported.
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// The largest side of a target, in pixels. Drivers promise more than memory allows.
    pub fn max_target_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(8192)
    }

    pub(crate) fn sample_count(&self) -> u32 {
        if self.is_frugal { 1 } else { 4 }
    }
}

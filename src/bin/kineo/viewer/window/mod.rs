//! Opens the window, and runs the viewer in it only when there is something to do.

mod input;
mod painter;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use input::Input;
use kineo::Diagnostic;
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, window};
use painter::Painter;

use super::ui::Viewer;

const SIZE: (i32, i32) = (1280, 720);
/// The room that the panels need, in points.
const MIN_SIZE: (f32, f32) = (1024.0, 576.0);
/// miniquad cannot wait for input with a timeout, so the loop sleeps: briefly while in use, and longer when idle.
const ACTIVE_SLEEP: Duration = Duration::from_millis(8);
const IDLE_SLEEP: Duration = Duration::from_millis(100);
const IDLE_AFTER: Duration = Duration::from_secs(2);
/// The least time between two looks at the disk.
const DISK_INTERVAL: Duration = Duration::from_millis(200);

pub fn run(title: &str, viewer: Viewer) -> kineo::Result {
    let linux_backend = linux_backend()?;
    let conf = Conf {
        window_title: title.replace('\0', " "),
        window_width: SIZE.0,
        window_height: SIZE.1,
        high_dpi: true,
        platform: Platform { linux_backend, ..Platform::default() },
        ..Conf::default()
    };
    // miniquad reports a missing display or OpenGL by panicking. Until the window is open, a panic becomes an error.
    let is_open = Arc::new(AtomicBool::new(false));
    let default_hook = panic::take_hook();
    let should_report = is_open.clone();
    let has_opened = is_open.clone();
    panic::set_hook(Box::new(move |info| {
        if should_report.load(Ordering::Relaxed) {
            default_hook(info);
        }
    }));
    let start = move || -> Box<dyn EventHandler> {
        enlarge_to_min_size();
        let stage = Window::new(viewer, matches!(linux_backend, LinuxBackend::WaylandOnly));
        has_opened.store(true, Ordering::Relaxed);
        Box::new(stage)
    };
    match panic::catch_unwind(AssertUnwindSafe(|| miniquad::start(conf, start))) {
        Ok(()) => Ok(()),
        Err(cause) if is_open.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(cause) => {
            let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
            Err(no_window(&format!("the display or OpenGL did not start ({})", text.unwrap_or("no cause given"))))
        }
    }
}

fn linux_backend() -> kineo::Result<LinuxBackend> {
    match ["DISPLAY", "WAYLAND_DISPLAY"].map(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty())) {
        [false, true] => Ok(LinuxBackend::WaylandOnly),
        [false, false] if cfg!(target_os = "linux") => Err(no_window("there is no display")),
        _ => Ok(LinuxBackend::X11Only),
    }
}

/// X11 and Windows take a window's size in pixels, which at a high density are too few points.
fn enlarge_to_min_size() {
    let (width, height) = (MIN_SIZE.0 * window::dpi_scale(), MIN_SIZE.1 * window::dpi_scale());
    if window::screen_size().0 < width {
        window::set_window_size(width as u32, height as u32);
    }
}

fn no_window(cause: &str) -> kineo::Error {
    let help = "`kineo render` and `kineo inspect` show a sheet without one";
    Diagnostic::error(format!("no window can be opened: {cause}")).with_help(help).into()
}

struct Window {
    viewer: Viewer,
    egui: egui::Context,
    painter: Painter,
    input: Input,
    cursor: egui::CursorIcon,
    last_used: Instant,
    /// When egui wants to run again without any input.
    next_pass: Option<Instant>,
    next_look: Instant,
}

impl Window {
    fn new(viewer: Viewer, is_wayland: bool) -> Self {
        let egui = egui::Context::default();
        let now = Instant::now();
        Viewer::prepare(&egui);
        let painter = Painter::new();
        let input = Input::new(is_wayland, painter.largest_texture());
        let cursor = egui::CursorIcon::Default;
        Self { viewer, egui, painter, input, cursor, last_used: now, next_pass: Some(now), next_look: now }
    }

    fn sleep(&self) {
        let sleep = if self.last_used.elapsed() < IDLE_AFTER { ACTIVE_SLEEP } else { IDLE_SLEEP };
        std::thread::sleep(
            self.next_pass.map_or(sleep, |due| due.saturating_duration_since(Instant::now()).min(sleep)),
        );
    }

    fn look_at_disk(&mut self) {
        let start = Instant::now();
        if self.viewer.follow_disk() {
            self.next_pass = Some(start);
        }
        // A sheet of thousands of files is looked at less often.
        self.next_look = Instant::now() + (start.elapsed() * 20).clamp(DISK_INTERVAL, DISK_INTERVAL * 10);
    }

    /// Runs the viewer over all the input that is waiting, and paints the outcome.
    fn pass(&mut self) {
        let mut output = egui::FullOutput::default();
        loop {
            output.append(self.egui.run(self.input.take(&self.egui), |egui| self.viewer.show(egui)));
            if self.input.is_empty() {
                break;
            }
        }
        let delay = output.viewport_output.get(&egui::ViewportId::ROOT).map(|it| it.repaint_delay);
        self.next_pass = delay.and_then(|delay| Instant::now().checked_add(delay));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                window::clipboard_set(text);
            }
        }
        if std::mem::replace(&mut self.cursor, output.platform_output.cursor_icon) != self.cursor {
            window::set_mouse_cursor(input::cursor(self.cursor));
        }
        let meshes = self.egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(&output.textures_delta, meshes, output.pixels_per_point);
        if self.viewer.has_closed() {
            window::order_quit();
        }
    }
}

impl EventHandler for Window {
    fn update(&mut self) {
        if self.input.is_empty() {
            self.sleep();
        } else {
            self.last_used = Instant::now();
        }
        if Instant::now() >= self.next_look {
            self.look_at_disk();
        }
        if !self.input.is_empty() || self.next_pass.is_some_and(|due| due <= Instant::now()) {
            self.pass();
        }
    }

    fn draw(&mut self) {
        self.painter.present();
    }

    fn resize_event(&mut self, _width: f32, _height: f32) {
        self.next_pass = Some(Instant::now());
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.moved(&self.egui, x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.input.wheel(x, y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input.button(&self.egui, button, (x, y), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input.button(&self.egui, button, (x, y), false);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        self.input.typed(character, modifiers);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _repeat: bool) {
        self.input.key(key, modifiers, true);
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.input.key(key, modifiers, false);
    }

    /// Also sent when the focus is lost, after which no release may arrive.
    fn window_minimized_event(&mut self) {
        self.input.release_all();
    }

    fn quit_requested_event(&mut self) {
        // The viewer decides, once it has taken in what is being typed.
        window::cancel_quit();
        self.viewer.ask_to_close();
        self.next_pass = Some(Instant::now());
    }
}

//! How loading time grows with the number of frames. Each line is `ratio load-FORMAT VALUE`: the time for 10,000
//! frames over that for 1,000, so about 10 where it is linear. The times themselves go to standard error.

#[path = "../tests/support/atlases.rs"]
mod atlases;

use std::time::Duration;

use cpu_time::ThreadTime;
use kineo::{Assets, LoadOptions};

const FRAMES: [usize; 2] = [1_000, 10_000];
/// The two sizes take turns, so that a busy spell on the machine slows both.
const ROUNDS: usize = 15;

fn time_load(text: &str, frames: usize) -> kineo::Result<Duration> {
    let assets = Assets::in_memory()
        .with_file("page.png", &include_bytes!("../tests/samples/page.png")[..])
        .with_file("sheet", text.as_bytes().to_vec());
    let start = ThreadTime::now();
    let sheet = assets.load_sheet("sheet", &LoadOptions::new())?;
    let elapsed = start.elapsed();
    assert_eq!(sheet.frames().len(), frames);
    Ok(elapsed)
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() -> kineo::Result {
    let [few, many] = FRAMES.map(|frames| atlases::atlases(frames, 3, "page.png"));
    for ((format, few), (_, many)) in few.iter().zip(&many) {
        let (mut short, mut long) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            short.push(time_load(few, FRAMES[0])?);
            long.push(time_load(many, FRAMES[1])?);
        }
        let (short, long) = (median_ms(short), median_ms(long));
        eprintln!("{format}: {short:.2} ms and {long:.2} ms");
        println!("ratio load-{format} {:.2}", long / short);
    }
    Ok(())
}

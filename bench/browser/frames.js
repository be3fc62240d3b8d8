// Script time a frame: stepping, drawing and upload. It is the main thread's CPU time, so neither a busy
// machine nor a software GPU counts.

/** Makes every frame a sixtieth of a second, however long it took to paint, and counts them. */
function steadyClock() {
  const plain = requestAnimationFrame;
  let last;
  window.frameCount = 0;
  // Nor does any time pass inside a frame, so that the element skips no work to spare a busy page.
  performance.now = () => 0;
  let held;
  window.requestAnimationFrame = (callback) =>
    plain((now) => {
      if (held) return held.push(callback);
      if (now !== last) window.frameCount++;
      last = now;
      window.onFrame?.();
      callback(performance.timeOrigin + (window.frameCount * 1000) / 60);
    });
  window.hold = () => ((held = []), window.frameCount);
  window.release = () => {
    held.forEach(window.requestAnimationFrame);
    held = undefined;
  };
}

/** With `still`, time stands while every frame is drawn anew. */
async function ours(page, { scene, warm = 0, still }) {
  await page.addScriptTag({ url: "/web/element/dist/corpuscle.js", type: "module" });
  await page.evaluate(
    async ([scene, warm, still]) => {
      const element = document.createElement("corpuscle-scene");
      element.style.height = "100%";
      element.scene = scene;
      document.querySelector("#box").append(element);
      await element.ready;
      element.simulation.step(warm);
      if (still) element.set("time.speed", 1e-6 * element.simulation.get("time.speed"));
      element.play();
    },
    [JSON.stringify(scene), warm, still],
  );
}

async function particlesJs(page, { count, reach }) {
  await page.addScriptTag({ url: "/bench/browser/node_modules/particles.js/particles.js" });
  const particles = {
    number: { value: count, density: { enable: false } },
    size: { value: 1 },
    line_linked: { enable: true, distance: reach },
    move: { enable: true, speed: 1 },
  };
  const events = { onhover: { enable: false }, onclick: { enable: false } };
  await page.evaluate((options) => window.particlesJS("box", options), {
    particles,
    interactivity: { events },
  });
}

/** The least that any WebGL2 animation pays: a frame is cleared, and two small buffers are sent. */
function bareLoop(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("#box").appendChild(document.createElement("canvas"));
    Object.assign(canvas, { width: innerWidth, height: innerHeight });
    const [gl, bytes] = [canvas.getContext("webgl2", { antialias: false }), new Uint8Array(4096)];
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    requestAnimationFrame(function frame() {
      gl.clear(gl.COLOR_BUFFER_BIT);
      for (let i = 0; i < 2; i++) gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
      requestAnimationFrame(frame);
    });
  });
}

export async function secondsAFrame(open, job) {
  const page = await open(job, steadyClock);
  await (job.scene ? ours : job.count ? particlesJs : bareLoop)(page, job);
  const readAfter = async (more) => {
    await page.evaluate((more) => {
      const end = window.frameCount + more;
      return new Promise((done) => (window.onFrame = () => window.frameCount >= end && done()));
    }, more);
    // The page is held between two frames while it is read.
    return page.evaluate(async () => {
      const [frames, seconds] = [window.hold(), await window.cpuTime("ScriptDuration")];
      window.release();
      return { frames, seconds };
    });
  };
  const [first, last] = [await readAfter(job.frames / 2), await readAfter(job.frames)];
  return { seconds: (last.seconds - first.seconds) / (last.frames - first.frames) };
}

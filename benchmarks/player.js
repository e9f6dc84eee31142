// Times the web player's frames, within its page. benchmarks/player.py calls it.

async ({ hours, framesAnHour, playedFrames }) => {
  const { player } = window;
  const crowd = document.getElementById("crowd");
  const nextFrame = () => new Promise(requestAnimationFrame);

  /** A canvas only notes what it is told, until a pixel is asked for. */
  function drawnInMs(canvases, draw) {
    const start = performance.now();
    draw();
    for (const canvas of canvases) canvas.getContext("2d").getImageData(0, 0, 1, 1);
    return performance.now() - start;
  }

  const plain = Object.assign(document.createElement("canvas"), { width: crowd.width, height: crowd.height });
  function drawStillDots() {
    const { view, frame, run } = player;
    const context = plain.getContext("2d");
    context.setTransform(crowd.width / view.width, 0, 0, crowd.height / view.height, 0, 0);
    context.clearRect(0, 0, view.width, view.height);
    for (let person = 0; person < run.count; person++) {
      context.beginPath();
      context.arc(view.column(frame.x[person]), view.row(frame.y[person]), 2, 0, 2 * Math.PI);
      context.fill();
    }
  }

  const times = { frame: [], stillDots: [], wholeMap: [], played: [] };
  for (const hour of hours) {
    for (let second = 0; second < framesAnHour; second++) {
      player.seconds = hour * 3600 + second;
      times.frame.push(drawnInMs([crowd], () => player.showFrame()));
      times.stillDots.push(drawnInMs([plain], drawStillDots));
      await nextFrame();
    }
  }

  for (const hour of hours) {
    player.seek(hour * 3600);
    player.setPlaying(true);
    let last = await nextFrame();
    const first = last;
    for (let played = 0; played < playedFrames; played++) last = await nextFrame();
    times.played.push((last - first) / playedFrames);
  }
  player.setPlaying(false);

  for (const factor of [3, 1 / 3, 3, 1 / 3, 3]) {
    player.view.zoomBy(factor);
    times.wholeMap.push(drawnInMs(document.querySelectorAll("#map canvas"), () => player.showFrame()));
    await nextFrame();
  }
  return times;
};

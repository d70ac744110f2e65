import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  checkSameSize,
  HALVES,
  halfMask,
  type Images,
  type NetworkProject,
  sliceImages,
} from "../../../shared/network.ts";
import { plural } from "../../base/wording.ts";
import { maskOf, rmse, runsOf } from "../../networks/completion.ts";
import { navigate, place } from "../../state/address/url.ts";
import { attempt, report } from "../../state/messages.ts";
import { engine, fileWorker } from "../../state/workers.ts";
import { type Dropped, FileButton } from "../../ui/files.tsx";
import { Empty, Note, Progress, Stat } from "../../ui/parts.tsx";
import { imageAt, Picture } from "./picture.tsx";

const MOST_IMAGES = 48;

const given = signal<{ fit: NetworkProject["fit"]; images: Images } | null>(null);

export async function tryImages(project: NetworkProject, sources: Dropped): Promise<void> {
  await attempt("Reading", async () => {
    const { images } = await fileWorker.run("images", { sources });
    checkSameSize(project, images, sources[0].name);
    given.value = { fit: project.fit, images };
  });
}

function Brush({
  images,
  hidden,
  onPaint,
}: {
  images: Images;
  hidden: Uint8Array;
  onPaint(hidden: Uint8Array): void;
}): JSX.Element {
  const { height, width } = images;
  const [stroke, setStroke] = useState<Uint8Array | null>(null);
  const ink = useRef(1);
  const paint = (event: PointerEvent, start: boolean): void => {
    if (!start && !stroke) return;
    const target = event.currentTarget as HTMLElement;
    const box = target.getBoundingClientRect();
    const [x, y] = [
      ((event.clientX - box.left) / box.width) * width,
      ((event.clientY - box.top) / box.height) * height,
    ];
    if (start) {
      target.setPointerCapture(event.pointerId);
      ink.current = hidden[Math.floor(y) * width + Math.floor(x)] ? 0 : 1;
    }
    const reach = Math.max(0.71, width / 12);
    setStroke(
      (stroke ?? hidden).map((value, pixel) =>
        Math.hypot((pixel % width) + 0.5 - x, Math.floor(pixel / width) + 0.5 - y) < reach
          ? ink.current
          : value,
      ),
    );
  };
  const lift = (): void => {
    if (stroke) onPaint(stroke);
    setStroke(null);
  };
  return (
    <div
      class="brush"
      onPointerDown={(event) => paint(event, true)}
      onPointerMove={(event) => paint(event, false)}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      <Picture
        shape={images}
        label="The pixels to hide"
        values={imageAt(images, 0)}
        hidden={stroke ?? hidden}
      />
    </div>
  );
}

function Completions({
  project: { fit, training },
  images,
  project,
}: {
  project: NetworkProject;
  images: Images;
}): JSX.Element {
  const { height, width } = images;
  const runs = place.value.hide ?? runsOf(halfMask(height, width, "bottom"));
  const hidden = useMemo(() => maskOf(runs, height * width), [String(runs), height, width]);
  const setHidden = (mask: Uint8Array): void => navigate({ hide: runsOf(mask) }, { replace: true });
  const [fraction, setFraction] = useState(0);
  const [done, setDone] = useState<{
    images: Images;
    hidden: Uint8Array;
    completed: Images;
    plain: { mean: number; nearest: number } | null;
  } | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    const hooks = { signal: controller.signal, onEvent: setFraction };
    setFraction(0);
    Promise.all([
      engine.run("complete", { fit, images, hidden, seed: 1 }, hooks),
      training && fileWorker.run("completionErrors", { training, images, hidden }),
    ]).then(
      ([completed, plain]) =>
        controller.signal.aborted || setDone({ images, hidden, completed, plain }),
      report,
    );
    return () => controller.abort();
  }, [fit, training, images, hidden]);
  const result = done?.hidden === hidden && done.images === images ? done : null;
  const blank = useMemo(() => new Uint8Array(height * width).fill(128), [height, width]);
  return (
    <div class="split">
      <div class="stage">
        <div class="toolbar">
          <small>
            In threes: the original, what the network is shown, and what it fills in.
            {project.unseen && given.value?.fit !== fit && " It did not learn from these images."}
          </small>
        </div>
        <div class="scroll padded triples">
          {Array.from({ length: images.count }, (_, i) => (
            <div key={i}>
              <Picture shape={images} label={`Image ${i + 1}`} values={imageAt(images, i)} />
              <Picture
                shape={images}
                label={`Image ${i + 1}, partly hidden`}
                values={imageAt(images, i)}
                hidden={hidden}
              />
              <Picture
                shape={images}
                label={`Image ${i + 1}, completed`}
                values={result ? imageAt(result.completed, i) : blank}
              />
            </div>
          ))}
        </div>
      </div>
      <aside class="inspector" aria-label="Completion">
        <section>
          <h2>{result ? "Error on the hidden pixels" : "Filling in the images…"}</h2>
          {result ? (
            <div class="stats">
              <Stat
                label="network"
                value={rmse(images, result.completed.pixels, hidden).toFixed(3)}
              >
                The root mean square error on {plural(images.count, "image")}, with pixels from 0 to
                1. Lower is better.
              </Stat>
              {result.plain && <Stat label="mean image" value={result.plain.mean.toFixed(3)} />}
              {result.plain && (
                <Stat label="nearest" value={result.plain.nearest.toFixed(3)}>
                  The error of copying from the training image whose visible pixels are most alike.
                </Stat>
              )}
            </div>
          ) : (
            <div class="stats waiting">
              <Progress label="Completing" fraction={fraction} />
            </div>
          )}
          {result && (
            <p class="muted">
              Lower is better: 0 is a perfect match, and 1 is black for white.
              {result.plain &&
                " The network is set beside two plain guesses: the mean training image, and the nearest one."}
            </p>
          )}
          {!project.unseen && given.value?.fit !== fit && (
            <Note warning>
              The network learned from these images, so the errors flatter it. Try others.
            </Note>
          )}
        </section>
        <section>
          <h2>Paint what to hide</h2>
          <p class="muted">Drag to hide pixels; start on a hidden one to uncover.</p>
          <Brush images={images} hidden={hidden} onPaint={setHidden} />
          <div class="buttons">
            {HALVES.map((half) => (
              <button
                key={half}
                type="button"
                class="chip"
                aria-pressed={String(runsOf(halfMask(height, width, half))) === String(runs)}
                onClick={() => setHidden(halfMask(height, width, half))}
              >
                {half}
              </button>
            ))}
            <button
              type="button"
              class="chip"
              onClick={() => setHidden(new Uint8Array(hidden.length))}
            >
              nothing
            </button>
          </div>
        </section>
        <section>
          <FileButton name="unseen" onFiles={(files) => tryImages(project, files)}>
            Try other images…
          </FileButton>
        </section>
      </aside>
    </div>
  );
}

export function Reconstruct({ project }: { project: NetworkProject }): JSX.Element {
  const source =
    given.value?.fit === project.fit ? given.value.images : (project.unseen ?? project.training);
  const images = useMemo(() => source && sliceImages(source, 0, MOST_IMAGES), [source]);
  if (images) return <Completions project={project} images={images} />;
  return (
    <Empty title="This network came without its images">
      <FileButton name="unseen" onFiles={(files) => tryImages(project, files)}>
        Choose images of {project.width} by {project.height} pixels
      </FileButton>
    </Empty>
  );
}

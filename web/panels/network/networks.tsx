import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  edgeCount,
  type Images,
  NETWORK_OPTIONS,
  type NetworkProject,
  sweepsDone,
} from "../../../shared/network.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { networkSeconds } from "../../base/network-effort.ts";
import { formatCount } from "../../base/wording.ts";
import { describeSeconds } from "../../jobs/estimate.ts";
import { posteriorOf } from "../../networks/posterior.ts";
import { embedded } from "../../state/address/screen.ts";
import { navigate, place } from "../../state/address/url.ts";
import { mistakeIn, setMistake } from "../../state/check/mistakes.ts";
import { report } from "../../state/messages.ts";
import { wantedSource } from "../../state/project/open.ts";
import { network as open } from "../../state/project/project.ts";
import {
  checkAgain,
  imageDraft,
  learnNetwork,
  liveNetwork,
  unseenCount,
} from "../../state/runs/networks.ts";
import { running } from "../../state/runs/runs.ts";
import { engine, engineName } from "../../state/workers.ts";
import { Empty, Note, Progress, Stat } from "../../ui/parts.tsx";
import { useRewind } from "../../ui/rewind.ts";
import { leavePanel, revealPanel } from "../explore/reveal.ts";
import { OptionFields } from "../option-fields.tsx";
import { ProjectName } from "../share/project-name.tsx";
import { ShareButton } from "../share/share.tsx";
import { DropZone, Examples } from "../start/drop-zone.tsx";
import { Projects } from "../start/projects.tsx";
import { currentView, Tabs } from "../tabs.tsx";
import { Distribution, Traces, Verdict } from "./chains.tsx";
import { type Chosen, Dial } from "./dial.tsx";
import { Gallery } from "./picture.tsx";
import { Prior } from "./prior.tsx";
import { Reconstruct } from "./reconstruct.tsx";
import { Structure } from "./structure.tsx";

type Open = { project: NetworkProject };

function CheckImages({ name, images, notices }: NonNullable<typeof imageDraft.value>): JSX.Element {
  const [options, setOptions] = useState(resolveOptions(NETWORK_OPTIONS));
  const mistake = mistakeIn(NETWORK_OPTIONS);
  useLayoutEffect(
    () => () => {
      for (const option of Object.values(NETWORK_OPTIONS)) setMistake(option, null);
    },
    [],
  );
  return (
    <section class="card">
      <h2>{name}</h2>
      <div class="stats">
        <Stat label="images" value={formatCount(images.count)} />
        <Stat label="pixels" value={`${images.width} × ${images.height}`} />
        <Stat label="kept unseen" value={String(unseenCount(images))}>
          The last images are not learned from, so that the network can be tried on them.
        </Stat>
      </div>
      <Gallery images={images} most={22} label="Image" />
      {notices.map((notice) => (
        <Note key={notice}>{notice}</Note>
      ))}
      <details class="inner">
        <summary>Advanced settings</summary>
        <OptionFields table={NETWORK_OPTIONS} values={options} onChange={setOptions} />
      </details>
      <div class="buttons end">
        {mistake ? (
          <small role="status">{mistake.message} Mend it under Advanced settings.</small>
        ) : (
          <small>
            About {describeSeconds(networkSeconds(images, options, navigator.hardwareConcurrency))}
          </small>
        )}
        <button type="button" class="button quiet" onClick={() => (imageDraft.value = null)}>
          Cancel
        </button>
        <button
          type="button"
          class="button primary large"
          disabled={Boolean(mistake)}
          onClick={() => learnNetwork({ name, images, options })}
        >
          Learn
        </button>
      </div>
    </section>
  );
}

function Start(): JSX.Element {
  return (
    <main class="page">
      <header class="hero">
        <h1>Let images choose their own network</h1>
        <p>
          Learn a deep belief network whose depth, widths and edges are inferred, then have it fill
          in what you hide.
        </p>
      </header>
      {imageDraft.value ? (
        <CheckImages {...imageDraft.value} />
      ) : (
        <DropZone
          title="Drop images here"
          formats="PNG or JPEG pictures of one size, a .npy array, or a table with an image a row. Up to 20,000 images, 128 × 128 pixels each, and 20 million pixels in all. A saved .espalier file opens here too."
        />
      )}
      <Projects kind="network" />
      <Examples kind="network" />
      <Prior />
    </main>
  );
}

function Learning(): JSX.Element {
  const live = liveNetwork.value;
  const spent = (performance.now() - (running.value?.started ?? 0)) / 1000;
  return (
    <main class="split">
      <div class="stage">
        {live ? (
          <div class="scroll padded">
            <Structure network={live.network} shape={live} />
          </div>
        ) : (
          <Empty title="Starting the sampler">The network will appear here.</Empty>
        )}
      </div>
      <aside class="inspector" aria-label="Progress">
        <section>
          <h1 class="subject">Learning {running.value?.name}</h1>
          <Progress label="Sampling" fraction={live?.fraction ?? null} />
          <div class="buttons">
            <button type="button" class="button" onClick={() => running.value?.stop()}>
              Stop
            </button>
            <small>
              {live &&
                live.fraction > 0.02 &&
                `About ${describeSeconds(spent * (1 / live.fraction - 1))} left. `}
              The network so far is kept.
            </small>
          </div>
        </section>
        {live && <Traces chains={live.chains} warmUp={live.warmUp} />}
        <footer class="engine">{engineName}</footer>
      </aside>
    </main>
  );
}

function setChosen(chosen: Chosen | null): void {
  navigate({ unit: chosen && [chosen[0], chosen[1] + 1] });
  (chosen ? revealPanel : leavePanel)();
}

function Learned({ project }: Open): JSX.Element {
  const { fit } = project;
  const network = fit.samples[fit.samples.length - 1];
  const posterior = useMemo(() => posteriorOf(fit), [fit]);
  const [layer, number] = place.value.unit ?? [];
  const chosen = useMemo(
    (): Chosen | null => (number <= network[layer]?.bias.length ? [layer, number - 1] : null),
    [network, layer, number],
  );
  const panel = useRef<HTMLElement>(null);
  useRewind(panel, [chosen]);
  return (
    <div class="split">
      <div class="stage">
        <div class="scroll padded">
          <Structure network={network} shape={project} selected={chosen} onSelect={setChosen} />
        </div>
      </div>
      <aside ref={panel} class="inspector" aria-label="Depth and width">
        {chosen && (
          <Dial network={network} shape={project} chosen={chosen} onClose={() => setChosen(null)} />
        )}
        <section>
          <div class="stats">
            <Stat
              label={network.length === 2 ? "hidden layer" : "hidden layers"}
              value={String(network.length - 1)}
            />
            <Stat label="edges" value={formatCount(edgeCount(network))} />
            <Stat label="sweeps" value={formatCount(sweepsDone(fit.chains))}>
              One sweep resamples every value and weight of a chain, and lets units be born and die.
            </Stat>
          </div>
          <Verdict fit={fit} posterior={posterior} />
          {project.training && !embedded.value && (
            <div class="buttons">
              <button type="button" class="button small" onClick={() => checkAgain(project)}>
                Learn again…
              </button>
            </div>
          )}
        </section>
        {posterior && <Distribution {...posterior} />}
        <Traces chains={fit.chains} warmUp={fit.warmUp} />
      </aside>
    </div>
  );
}

function Fantasies({ project: { fit, height, width } }: Open): JSX.Element {
  const [seed, setSeed] = useState(1);
  const [images, setImages] = useState<Images | null>(null);
  useEffect(() => {
    const count = 60;
    engine
      .run("fantasize", { network: fit.samples[fit.samples.length - 1], count, seed })
      .then((pixels) => setImages({ count, height, width, pixels }), report);
  }, [fit, height, width, seed]);
  return (
    <div class="scroll padded">
      <section class="large">
        <div class="heading">
          <h2>Images that the network makes up</h2>
          <span class="grow" />
          <button type="button" class="button small" onClick={() => setSeed(seed + 1)}>
            Draw again
          </button>
        </div>
        <p class="muted">Each is drawn from the top layer down, with no data.</p>
        {images && <Gallery images={images} most={images.count} label="Fantasy" />}
      </section>
    </div>
  );
}

const VIEWS = {
  network: { label: "Network", View: Learned },
  complete: { label: "Reconstruct", View: Reconstruct },
  fantasies: { label: "Fantasies", View: Fantasies },
  prior: {
    label: "Prior",
    View: (_: Open) => (
      <div class="scroll padded">
        <Prior />
      </div>
    ),
  },
};

export function Networks(): JSX.Element {
  const project = open.value;
  if (running.value) return <Learning />;
  if (!project || !wantedSource.value) return <Start />;
  const { View } = VIEWS[currentView(VIEWS)];
  return (
    <main class="workspace">
      <div class="bar">
        <ProjectName name={project.name} />
        <Tabs views={VIEWS} />
        <div class="actions">{!embedded.value && <ShareButton saved={project} />}</div>
      </div>
      <View key={project.fit} project={project} />
    </main>
  );
}

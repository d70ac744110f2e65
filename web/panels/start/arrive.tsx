import type { JSX } from "preact";
import { engineName } from "../../state/workers.ts";
import { DropZone, Examples } from "./drop-zone.tsx";
import { Projects, SharedProject } from "./projects.tsx";

export function Arrive(): JSX.Element {
  return (
    <main class="page">
      <header class="hero">
        <h1>See what your texts are about</h1>
        <p>
          Espalier finds the topics in a collection, how many there are and how they connect, in
          seconds.
        </p>
      </header>
      <SharedProject />
      <DropZone
        title="Drop texts or word counts here"
        formats="Spreadsheets, PDF, Word and text files, JSON, or a matrix from Python, R or MALLET with its vocabulary. Or a saved .espalier file."
      />
      <Projects kind="topics" />
      <Examples kind="topics" />
      <footer class="engine">Runs on {engineName}</footer>
    </main>
  );
}

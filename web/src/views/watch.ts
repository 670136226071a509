// The Watch view: the solution, and beside it the program that makes it.
import { byId, listenUntil } from "../dom";
import { Stopped } from "../engine/client";
import type { Recursion, Scene } from "../engine/protocol";
import { complain, minimumOf, say, showScore } from "../messages";
import { showListing } from "../panels/listing";
import { showStack } from "../panels/stack";
import { showTree } from "../panels/tree";
import { readable } from "../words";
import { type Cue, Transport } from "./transport";
import type { Context, View } from "./view";

const wide = matchMedia("(width >= 40rem)");

export class WatchView implements View {
  private step = "0";
  /** How many statements have run since that move. */
  private ahead = 0;
  private readonly transport: Transport;

  constructor(private readonly context: Context) {
    const { signal, puzzle } = context;
    const nextLine = async (): Promise<boolean> => !(await this.run(this.ahead + 1));
    const show = (cue: Cue): Promise<Scene> => this.show(cue, 0);
    this.transport = new Transport(puzzle.isTextbook ? { show, nextLine } : { show }, signal);
    const on = listenUntil(signal);
    for (const id of ["language", "whole-stack"]) {
      on(id, "change", () => void this.run(this.ahead).catch(complain));
    }
    on("next-line", "click", () => {
      this.transport.pause();
      this.transport.nextLine();
    });
    on("tree", "click", ({ target }) => {
      const step = (target as Element).closest("[data-step]")?.getAttribute("data-step");
      if (step) this.transport.jump(step);
    });
  }

  async prepare(): Promise<void> {
    const isProven = await this.context.ask("solve").catch((error: unknown) => {
      if (error instanceof Stopped) byId("prove").hidden = false;
      throw error;
    });
    byId("prove").hidden = isProven;
  }

  open({ step = "0" }: { step?: string }): Promise<void> {
    return this.transport.open(step);
  }

  /** Stops so many statements after the last move, and returns whether the program has ended. */
  private async run(ahead: number): Promise<boolean> {
    const frame = await this.show({ step: this.step, flight: 550, isPlaying: false }, ahead);
    this.transport.mark(frame);
    return frame.recursion?.finished ?? true;
  }

  private async show(cue: Cue, ahead: number): Promise<Scene & { recursion: Recursion | null }> {
    const { address, ask, board, graph, puzzle } = this.context;
    const language = byId<HTMLSelectElement>("language").value;
    const frame = await ask("watch", cue.step, ahead, language, wide.matches);
    const { step, recursion } = frame;
    [this.step, this.ahead] = [step, recursion?.ahead ?? 0];
    board.show(frame.stacks, cue.flight);
    graph.show(frame.trail);
    showScore(["Move", step], minimumOf(frame));
    say(narrate(frame, recursion), step === frame.length ? "good" : "plain", !cue.isPlaying);
    address.update({ step: step === "0" ? "" : step }, cue.isPlaying);
    if (recursion) {
      const running = recursion.stack.at(-1);
      const roles = ["source", "target", "spare"] as const;
      board.label(
        running &&
          Object.fromEntries(roles.map((role) => [puzzle.names.indexOf(running[role]), role])),
      );
      showListing(recursion);
      showTree(recursion.tree, BigInt(step), puzzle.discs);
      showStack(recursion.stack, puzzle.discs);
    }
    return frame;
  }
}

function narrate({ step, length, lastMove }: Scene, recursion: Recursion | null): string {
  if (recursion?.event === "call") return `${recursion.call} begins.`;
  if (recursion?.event === "return") return `${recursion.call} returns.`;
  if (lastMove) return `Move ${readable(step)}: ${lastMove}.${step === length ? " Solved." : ""}`;
  return length === "0" ? "The start is the goal." : "Press play, or step through the solution.";
}

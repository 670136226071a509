// The Play view. The engine judges every move; this only passes them on, in order.
import { Hand } from "../board/hand";
import { byId, listenUntil, onKey, setUsable } from "../dom";
import type { Game } from "../engine/protocol";
import { complain, minimumOf, say, showScore } from "../messages";
import { counted, readable, sentence } from "../words";
import type { Context, View } from "./view";

const FLIGHT = 320;

export class PlayView implements View {
  /** `moves`, and then those that can be redone. Each move is two letters. */
  private history = "";
  private moves = "";
  private turn: Promise<void> = Promise.resolve();
  private readonly hand: Hand;

  constructor(private readonly context: Context) {
    const { board, puzzle, signal } = context;
    this.hand = new Hand(
      board,
      {
        inTurn: (action) => this.inTurn(action),
        dropped: (from, to) => this.play(from, to),
        lifted: (peg, disc) =>
          disc === undefined
            ? say(`Peg ${puzzle.names[peg]} has no disc to lift.`, "bad")
            : say(`Disc ${disc} is lifted from ${puzzle.names[peg]}. Choose a peg for it.`),
      },
      signal,
    );
    const on = listenUntil(signal);
    const buttons = {
      undo: () => this.undo(),
      redo: () => this.redo(),
      hint: () => this.hint(),
      restart: () => this.goTo("", "Back at the start."),
    };
    for (const [id, action] of Object.entries(buttons)) {
      on(id, "click", () => this.inTurn(action));
    }
    onKey((event) => this.key(event), signal);
  }

  async open({ moves = "" }: { moves?: string }): Promise<void> {
    const { goal, names, discs, rules } = this.context.puzzle;
    const peg = names[goal.findIndex((stack) => stack.length === discs)];
    const task = peg === undefined ? "Match the outlines." : `Move every disc to peg ${peg}.`;
    const game = await this.context.ask("game", moves);
    this.history = game.moves;
    this.show(game, `${task} ${RULES[rules] ?? `The allowed moves are ${rules}.`}`, 0);
  }

  private inTurn(action: () => void | Promise<void>): void {
    this.turn = this.turn.then(action).catch(complain);
  }

  private key({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const name = key.toLowerCase();
    const { names } = this.context.puzzle;
    const named = names.findIndex((peg) => peg.toLowerCase() === name);
    const peg = named >= 0 ? named : Number(key) - 1;
    const shortcuts: Record<string, () => void | Promise<void>> =
      ctrlKey || metaKey
        ? { z: () => (shiftKey ? this.redo() : this.undo()), y: () => this.redo() }
        : {
            u: () => this.undo(),
            r: () => this.redo(),
            h: () => this.hint(),
            escape: () => this.hand.putBack(),
            arrowleft: () => this.hand.shift(-1),
            arrowright: () => this.hand.shift(1),
          };
    const shortcut = shortcuts[name];
    if (peg in names && !ctrlKey && !metaKey) this.hand.choose(peg);
    else if (shortcut) this.inTurn(shortcut);
    else return false;
    return true;
  }

  private async play(from: number, to: number): Promise<void> {
    const { ask, board } = this.context;
    const game = await ask("play", this.moves, from, to).catch((error: unknown) => {
      board.release();
      throw error;
    });
    if ("illegal" in game) {
      board.release();
      return say(`Not allowed. ${sentence(game.illegal)}`, "bad");
    }
    this.history = game.moves;
    this.show(game, `Moved ${game.lastMove}.`);
  }

  private async undo(): Promise<void> {
    if (this.moves)
      await this.goTo(this.moves.slice(0, -2), `Took back move ${this.moves.length / 2}.`);
  }

  private async redo(): Promise<void> {
    if (this.history !== this.moves) await this.goTo(this.history.slice(0, this.moves.length + 2));
  }

  private async hint(): Promise<void> {
    const { pegs, words } = await this.context.ask("hint", this.moves);
    if (pegs) this.context.board.label({ [pegs[0]]: "from", [pegs[1]]: "to" });
    say(words, "hint");
  }

  private async goTo(moves: string, words?: string): Promise<void> {
    const game = await this.context.ask("game", moves);
    this.show(game, words ?? `Moved ${game.lastMove}.`);
  }

  private show(game: Game, words: string, duration = FLIGHT): void {
    const { address, board, graph } = this.context;
    this.moves = game.moves;
    board.show(game.stacks, duration);
    board.label();
    board.element.classList.toggle("solved", game.solved);
    this.hand.putBack();
    graph.show(game.trail);
    showScore(["Moves", game.step], minimumOf(game));
    setUsable("undo", game.moves !== "");
    setUsable("restart", game.moves !== "");
    setUsable("redo", game.moves !== this.history);
    byId("prove").hidden = game.proven || game.unreachable;
    address.update({ moves: game.moves });
    if (game.solved) say(praise(game), "good");
    else if (game.unreachable) say("The goal cannot be reached under these rules.", "bad");
    else say(words);
  }
}

const RULES: Record<string, string> = {
  classic: "One at a time, and never on a smaller one.",
  adjacent: "A disc may only go to a neighbouring peg.",
  cyclic: "A disc may only go one peg to the right, or from the last to the first.",
  star: "Every move starts or ends on the second peg.",
};

function praise({ step, minimum, proven }: Game): string {
  const solved = `Solved in ${counted(step, "move")}`;
  if (minimum === null) return `${solved}.`;
  if (!proven) return `${solved}. The best known is ${readable(minimum)}.`;
  if (step === minimum) return `${solved}, the fewest possible!`;
  return `${solved}. It can be done in ${readable(minimum)}.`;
}

import { render } from "preact";
import { Engine } from "../src/engine.js";
import { compiledModule } from "../src/module.js";
import { App } from "./App.js";
import { keepFocusWithin } from "./keepFocus.js";
import { Library, LibraryContext } from "./work/library.js";

async function start(root: HTMLElement): Promise<void> {
  const module = await compiledModule();
  const library = new Library(await Engine.start(module, true), module);
  root.replaceChildren();
  keepFocusWithin(root);
  render(
    <LibraryContext.Provider value={library}>
      <App />
    </LibraryContext.Provider>,
    root,
  );
}

const root = document.getElementById("explorer")!;
start(root).catch((cause: unknown) => {
  root.textContent = `This browser cannot run the explorer: ${String(cause)}`;
});

// Starts Python from the files that the page hands over, and passes messages to and from app/worker.py.
//
// Most of a start is imports. So one worker takes a snapshot of Python's memory after them, and later ones begin
// from that. It is taken in the browser, not by the build, because it depends on what the browser's engine has.

/** @param {Error} error */
const report = (error) => postMessage(JSON.stringify([0, "broken", `${error?.name}: ${error?.message}`]));

addEventListener("unhandledrejection", ({ reason }) => report(reason));

/**
 * A pack is the length of its index, the index as JSON, and the files one after another. Returns their paths.
 * @param {any} system @param {ArrayBuffer} pack
 */
function unpack(system, pack) {
  const paths = [];
  let at = 4 + new DataView(pack).getUint32(0);
  for (const [folder, sizes] of JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)))) {
    system.mkdirTree(folder);
    for (const [name, size] of sizes) {
      system.writeFile(`${folder}/${name}`, new Uint8Array(pack, at, size), { canOwn: true });
      paths.push(`${folder}/${name}`);
      at += size;
    }
  }
  return paths;
}

/** Pyodide asks for its WebAssembly and for a standard library, which is in the pack. It gets no network. @param {Blob} wasm */
function supply(wasm) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? wasm : "", { headers });
  // If that cannot be compiled or given its memory, Pyodide only warns, and waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(report);
    return instance;
  };
}

/**
 * On iOS 18, two small modules of Pyodide's that use wasm-gc can kill the page (webkit.org/b/293113).
 * Pyodide does their work in JavaScript if they do not compile. Each is known by a function that it exports.
 * They are refused in every browser, so that the tests run what an iPhone runs.
 */
function refuseWasmGc() {
  /** @template {AllowSharedBufferSource} T @param {T} bytes */
  function check(bytes) {
    if (bytes.byteLength < 4096 && /JsvError_Check|trampoline_call/.test(new TextDecoder().decode(bytes)))
      throw new WebAssembly.CompileError("wasm-gc is not used");
    return bytes;
  }
  const compile = WebAssembly.compile;
  WebAssembly.compile = async (bytes) => compile(check(bytes));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => new Module(check(bytes)),
  });
}

/** @param {{role: string, wasm: Blob, pack: Blob, snapshot?: Blob, takeSnapshot: boolean, loader: string, runtime: string, about: object}} given */
async function start({ role, wasm, pack, snapshot, takeSnapshot, loader, runtime, about }) {
  supply(wasm);
  refuseWasmGc();
  const [files, memory] = [pack.arrayBuffer(), snapshot?.arrayBuffer()];
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(loader),
    import(runtime),
  ]).catch((error) =>
    Promise.reject(error instanceof TypeError ? new DOMException(error.message, "NetworkError") : error),
  );
  /** @type {string[]} */
  let paths = [];
  // A snapshot holds no code. So msgspec's is linked before Python starts, which puts it in the same place every time.
  /** @this {any} */
  function onRuntimeInitialized() {
    for (const path of paths) if (path.endsWith(".so")) this.loadDynamicLibrary(path, { nodelete: true });
  }
  const pyodide = await loadPyodide({
    indexURL: new URL(".", loader).href,
    createPyodideModule: (/** @type {object} */ settings) =>
      createModule(Object.assign(settings, { onRuntimeInitialized })),
    lockFileContents: { info: about, packages: {} },
    env: { PYTHONPATH: "/pack", PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(/** @type {unknown} */ system) {
      paths = unpack(system, await files);
    },
    _loadSnapshot: memory,
    _makeSnapshot: takeSnapshot,
  });
  const worker = pyodide.pyimport("leftrightcenter.app.worker");
  if (takeSnapshot) {
    worker.warm_up();
    postMessage(new Blob([pyodide.makeMemorySnapshot()]));
  }
  const receive = worker.start(role, (/** @type {string} */ text) => postMessage(text));
  self.onmessage = ({ data }) => receive(data);
  postMessage(JSON.stringify([0, "ready"]));
}

self.onmessage = ({ data }) => start(data);

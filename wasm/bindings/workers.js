// Node hands its own flags on to each thread, and some, such as --input-type, are refused for a file.
if (ENVIRONMENT_IS_NODE) {
  globalThis.Worker = class extends Worker {
    constructor(script, options) {
      super(script, { ...options, execArgv: [] });
    }
  };
}

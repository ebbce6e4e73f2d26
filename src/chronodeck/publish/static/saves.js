// The save, a SQLite file, in the browser's storage. Its serial tells when another tab has written.

const STORE = "saves";

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

export class Saves {
  /** By the pack's id and not the address, which itch.io changes with every upload. */
  constructor(pack) {
    this.keys = { serial: `${pack}:serial`, file: `${pack}:file` };
    this.serial = 0;
    this.hasFailed = false;
    this.database = null;
  }

  async transaction(mode) {
    if (this.database === null) {
      const opening = indexedDB.open("chronodeck");
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      this.database = await outcome(opening);
    }
    return this.database.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE);
  }

  /** The stored file, if it is not the one that this tab has. */
  async newer() {
    try {
      const store = await this.transaction("readonly");
      const serial = (await outcome(store.get(this.keys.serial))) ?? 0;
      if (serial <= this.serial) return null;
      const file = await outcome(store.get(this.keys.file));
      this.serial = serial;
      return file;
    } catch {
      this.hasFailed = true;
      return null;
    }
  }

  /** False if another tab has written first. Where storage fails, the game goes on unsaved. */
  async write(file) {
    try {
      const store = await this.transaction("readwrite");
      if (((await outcome(store.get(this.keys.serial))) ?? 0) > this.serial) return false;
      store.put(file, this.keys.file);
      store.put(this.serial + 1, this.keys.serial);
      await outcome(store.transaction);
      this.serial += 1;
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
    }
    return true;
  }
}

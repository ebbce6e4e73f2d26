// The room sprites, as images that a canvas can draw.

const SIZE = 128;
const images = new Map();
let sheet = null;

export async function loadSheet() {
  if (sheet === null) {
    const response = await fetch("static/art/room-art.svg");
    if (!response.ok) throw new Error(response.statusText);
    sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  }
}

/** A bitmap of the sprite, or null while it is still being made. */
export function sprite(look, tint = "") {
  const key = `${look} ${tint}`;
  if (!images.has(key)) {
    images.set(key, null);
    const source = new Image();
    source.onload = () => {
      const bitmap = new OffscreenCanvas(SIZE, SIZE);
      bitmap.getContext("2d").drawImage(source, 0, 0, SIZE, SIZE);
      images.set(key, bitmap);
    };
    const body = sheet.getElementById(look).innerHTML;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48" width="${SIZE}" height="${SIZE}" color="${tint || "#fff"}">${body}</svg>`;
    source.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  }
  return images.get(key);
}

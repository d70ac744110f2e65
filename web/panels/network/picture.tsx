import { interpolateLab, rgb } from "d3";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Images } from "../../../shared/network.ts";

export interface Shape {
  height: number;
  width: number;
}

interface Props {
  shape: Shape;
  label: string;
  /** Greys from 0 to 255; or, if floats, signed weights. */
  values: Uint8Array | Float32Array;
  /** Pixels to cover. */
  hidden?: Uint8Array;
}

/** From the most negative weight to the most positive. */
const RAMP = Array.from({ length: 65 }, (_, i) =>
  rgb(interpolateLab("#f4f3ee", i < 32 ? "#c8501e" : "#17669e")(Math.abs(i - 32) / 32)),
);
const COVER = rgb("#7fb59b");

export function imageAt({ pixels, height, width }: Images, index: number): Uint8Array {
  return pixels.subarray(index * height * width, (index + 1) * height * width);
}

export function Picture({ shape: { height, width }, label, values, hidden }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(width, height);
    const largest = (values as Float32Array).reduce(
      (most, value) => Math.max(most, Math.abs(value)),
      1e-9,
    );
    values.forEach((value, pixel) => {
      const { r, g, b } = hidden?.[pixel]
        ? COVER
        : values instanceof Float32Array
          ? RAMP[Math.round(32 + (32 * value) / largest)]
          : { r: value, g: value, b: value };
      [
        image.data[4 * pixel],
        image.data[4 * pixel + 1],
        image.data[4 * pixel + 2],
        image.data[4 * pixel + 3],
      ] = [r, g, b, 255];
    });
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [values, hidden, width, height]);
  return (
    <canvas
      ref={canvas}
      class="picture"
      role="img"
      aria-label={label}
      width={width}
      height={height}
    />
  );
}

export function Gallery({
  images,
  most,
  label,
}: {
  images: Images;
  most: number;
  label: string;
}): JSX.Element {
  return (
    <div class="pictures">
      {Array.from({ length: Math.min(most, images.count) }, (_, i) => (
        <Picture key={i} shape={images} label={`${label} ${i + 1}`} values={imageAt(images, i)} />
      ))}
    </div>
  );
}

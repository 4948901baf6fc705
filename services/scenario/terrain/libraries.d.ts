/** Types for a library that has none, and for one whose own do not resolve under Node's rules. */

declare module 'lerc' {
  const Lerc: {
    decode(
      blob: ArrayBufferLike,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: (Uint8Array | Float32Array)[]; pixelType: string; mask?: Uint8Array | null };
  };
  export default Lerc;
}

declare module 'geotiff-geokeys-to-proj4' {
  export function toProj4(keys: object): {
    proj4: string;
    isGCS: boolean;
    conversionParameters: Record<'x' | 'y' | 'z', number>;
    errors: object;
  };
}

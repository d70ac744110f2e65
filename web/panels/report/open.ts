import { navigate, place } from "../../state/address/url.ts";

let cameFrom: string | null | undefined;

export function openReport(): void {
  cameFrom = place.value.view;
  navigate({ view: "report" });
}

export const leaveReport = (): void => navigate({ view: cameFrom ?? null });

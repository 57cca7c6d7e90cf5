// What belongs to this browser, and so is in no link.

import { effect, signal } from "@preact/signals";
import { setSetting, setting } from "./storage";

export const MEMORY_CHOICES = [8, 64, 256, 1024, 2048];

const isPhone = matchMedia("(pointer: coarse)").matches;

export const megabytes = signal(
  MEMORY_CHOICES.find((size) => String(size) === setting("megabytes")) ?? (isPhone ? 256 : 1024),
);

effect(() => setSetting("megabytes", String(megabytes.value)));

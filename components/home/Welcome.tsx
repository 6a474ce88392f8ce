import { CircleHelp, Play } from "lucide-preact";
import type { JSX } from "preact";
import { preference } from "../../editor/browser-storage.ts";
import { Button } from "../ui/Button.tsx";
import { GUIDES } from "./guides.ts";

const guideShown = preference("guide", true);

export function Welcome(): JSX.Element {
  return (
    <>
      <div class="home-welcome">
        <div>
          <h1>The workbench for SuperTuxKart Tyre Mod Edition</h1>
          <p class="muted">
            Place pits, write race rules, tune tyres, and drive the result at once.
          </p>
        </div>
        <div class="row">
          <Button
            icon={CircleHelp}
            variant="quiet"
            aria-expanded={guideShown.value}
            onClick={() => guideShown.value = !guideShown.value}
          >
            {guideShown.value ? "Hide the guide" : "Show the guide"}
          </Button>
          <a class="button" data-variant="primary" href="drive">
            <Play size={16} aria-hidden /> Take a test lap
          </a>
        </div>
      </div>
      {guideShown.value && (
        <div class="home-guides">
          {GUIDES.map(({ icon: Icon, job, steps, page, action }) => (
            <section key={job} class="panel">
              <h2 class="row">
                <Icon size={18} aria-hidden /> {job}
              </h2>
              <ol>{steps.map((step) => <li key={step}>{step}</li>)}</ol>
              <a href={page}>{action} →</a>
            </section>
          ))}
        </div>
      )}
    </>
  );
}

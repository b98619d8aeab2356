
function drawValue(side, label, [place, from, to]) {
  const value = text(place);
  const content = from === undefined ? value : [value.slice(0, from), make("mark", {}, value.slice(from, to)), value.slice(to)];
  return make(`div.${side}`, {}, make("small", {}, label), make("pre", {}, content));
}

function drawDifference(difference, speaker) {
  return make("div.difference", {},
    make("p", {}, make("b", {}, text(difference.headline)), (difference.notes ?? []).map((note) => [" ", badge(text(note))])),
    make("div.pair", {}, drawValue("want", speaker, difference.want), drawValue("got", "target", difference.got)),
    difference.why && make("dl.why", {}, difference.why.map(([label, line]) => [make("dt", {}, text(label)), make("dd", {}, text(line))])));
}

function drawEvidence(evidence, step) {
  return make("p.source", {}, kindBadge(text(evidence?.kind)), " ", step && `Step “${step}”${evidence ? " rests on " : ""}`, text(evidence?.says),
    !step && evidence.advice && [" ", badge("advice only")]);
}

function drawStep(step) {
  const evidence = part(step.evidence);
  const speaker = text(evidence?.speaker) || "expected";
  const timelines = partsOf(step.timelines);
  const drawTimelines = () => timelines.map((timeline) => drawTimeline(timeline, speaker, step.advice));
  const drawDifferences = () => partsOf(step.differences).map((difference) => drawDifference(difference, speaker));
  let content;
  if (timelines.every((timeline) => text(timeline.check) === "ends-in")) {
    content = [drawDifferences(), drawTimelines()];
  } else if (timelines.some(marksIn)) {
    // One dropped event can shift many members, so the timeline speaks first.
    content = [drawTimelines(), step.differences && fold("details.more", `${count(step.differences.length, "difference")}, member by member`, drawDifferences)];
  } else {
    content = [drawDifferences(), fold("details.more", "Events, whose statuses and reasons agree", drawTimelines)];
  }
  return make("div.step", {}, content, drawEvidence(evidence, text(step.name)));
}

async function copy(command, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    // A page that is served over plain HTTP has no clipboard of that kind.
    getSelection().selectAllChildren(command);
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

function drawCommand(pieces, name = "") {
  if (!pieces) return null;
  const command = make("pre", {}, pieces.map(text).join(name));
  const button = make("button", { type: "button", title: "Copy the command that runs this scenario alone", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", () => copy(command, button));
  button.addEventListener("blur", () => { button.textContent = "Copy"; });
  return make("div.repeat", {}, command, button);
}

function drawResult(row, target) {
  const result = row.results[target];
  const answers = text(result.answers);
  const status = part(result.status);
  const steps = partsOf(result.steps);
  const counted = steps.filter((step) => !step.advice);
  const advice = steps.filter((step) => step.advice);
  const link = text(result.link);
  return [
    result.blocker && make("p", {}, badge("blocked", "unsupported"), ` It never reached its subject: ${text(result.blocker)}`),
    answers && make("p", {}, "That bug counts once, in ", make("a", { href: addressOf({ scenario: answers, on: targets[target] }) }, answers), "."),
    (result.detours ?? []).map((detour) => make("p.source", {}, `To get round a broken basic, it had to ${text(detour)}.`)),
    result.reason && make("p", {}, text(result.reason)),
    link && make("p", {}, make("a", { href: link, rel: "noreferrer" }, link)),
    result.attempts && make("p", {}, "Attempts:", result.attempts.map(text).map((outcome) => [" ", badge(outcome, outcome)])),
    counted.map(drawStep),
    advice.length && fold("details.more", `Advice, which fails nothing (${count(advice.length, "step")})`, () => advice.map(drawStep), counted.length === 0),
    result.omitted && make("p", {}, `The results file holds ${count(result.omitted, "more difference")}.`),
    partsOf(result.evidence).map((evidence) => drawEvidence(evidence)),
    make("p.source", {}, `Counted under: ${text(status.basis)}.`),
    drawCommand(part(result.repeat), text(row.name)),
  ];
}

for (const cause of document.querySelectorAll(".cause")) {
  const fill = () => {
    if (cause.querySelector(".step")) return;
    cause.querySelector(".body").append(drawStep(part(cause.dataset.step)), drawCommand(part(cause.dataset.repeat)) ?? "");
  };
  cause.querySelector("summary").addEventListener("click", fill);
  cause.addEventListener("toggle", fill);
}

// The fleet's weeks as columns, stacked by cause.

import { segments } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { cardHours, count, dotted } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { t } from "viewer/core/messages.js";

const MOST_DATES = 13;

export const swatch = (category) => h(`i.swatch.cause-${category}`);

export function weeksSection({ weeks, causes }, wanted) {
  const measures = { lost_card_hours: t("incident.lost"), incidents: t("fleet.incidents") };
  const order = causes.map((one) => one.category);
  const hasHours = weeks.some((week) => week.lost_card_hours);
  const first = Object.hasOwn(measures, wanted) ? wanted : hasHours ? "lost_card_hours" : "incidents";
  const plot = h("ol.weeks", columns(weeks, order, first));
  const onchoose = (measure) => {
    updateQuery({ measure });
    fill(plot, columns(weeks, order, measure));
  };
  const legend = order.map((category) => h("li", swatch(category), t(`term.category.${category}`)));
  return h(
    "section.section",
    h(".toolbar", h("h2.grow", t("fleet.by_week")), segments(measures, first, onchoose)),
    h(".card.padded", plot, h("ul.legend", legend)),
  );
}

function columns(weeks, order, measure) {
  const tallest = Math.max(...weeks.map((week) => week[measure])) || 1;
  const every = Math.ceil(weeks.length / MOST_DATES);
  const losses = (one) =>
    dotted(
      t("fleet.count", { n: one.incidents }),
      t("fleet.hours", { hours: cardHours(one.lost_card_hours) }),
    );
  return weeks.map((week, at) => {
    const causes = order.flatMap((category) => week.causes.filter((one) => one.category === category));
    const parts = causes.map((one) =>
      h(`i.cause-${one.category}`, {
        style: { flexGrow: one[measure] / (week[measure] || 1) },
        title: dotted(t(`term.category.${one.category}`), losses(one)),
      }),
    );
    const value = measure === "incidents" ? count(week.incidents) : cardHours(week.lost_card_hours);
    const height = `${(100 * week[measure]) / tallest}%`;
    return h(
      "li",
      { "aria-label": dotted(t("fleet.week", { date: week.week }), losses(week)) },
      h(".pile", week[measure] && h("div", { style: { height } }, parts, every < 3 && h("b", value))),
      h("time", (weeks.length - 1 - at) % every === 0 && week.week.slice(5)),
    );
  });
}

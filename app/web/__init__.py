"""The viewer: the pages that the service serves, and the same pages as one file.

Under ``static``, ``js/report`` has the five views, ``js/service`` the pages that only the service shows, and
``js/core`` what both use. ``css`` has the colours in ``base.css``, and a sheet for each view.

Scripts are native modules, imported as ``viewer/core/dom.js``. The one file embeds only ``core`` and
``report``, so these never import from ``service``. The content security policy allows only the viewer's own
scripts and styles, and its Trusted Types rule makes ``innerHTML`` throw. ``t("list.title")`` reads
``viewer.list.title`` from the messages, or a ``heading.``, ``label.``, ``phrase.`` or ``term.`` key.
"""

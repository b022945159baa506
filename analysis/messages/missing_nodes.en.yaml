missing_nodes:
  some: "The logs of {nodes}"
  many: "The logs of {count} nodes, among them {nodes}"
  why: "They were expected, but had not come by the deadline. A node that stays silent may be down, so check that it is alive."

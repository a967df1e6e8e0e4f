cases:
- name: counts
  properties: {gave.up: "${flowfile.retries} é", blank: "${none}"}
  each: {Fail on Nonnumerical Overwrite: ["true", "false"]}
  inputs: ["", {attributes: {flowfile.retries: " 2 "}}, {attributes: {flowfile.retries: "3"}}, {attributes: {flowfile.retries: é}}, {attributes: {flowfile.retries: "-5"}}]
- name: counted by another
  properties: {Retry Attribute: n, Penalize Retries: "false"}
  each: {Reuse Mode: [fail, warn, reset]}
  inputs: [{attributes: {n: "3", n.uuid: other}}, {attributes: {n: "1", n.uuid: " "}}]
- name: limit from an attribute
  properties: {Maximum Retries: "${max}"}
  inputs: [{attributes: {max: "0"}}, {attributes: {max: "1"}}, {attributes: {max: x}}, a]
- {name: no retries, properties: {Maximum Retries: "0"}}

"""Hooks that give schemathesis real ids and revisions, so that its requests get past 404.

Each operation has a new group to ruin. The ids in KEPT_IDS never reach a request that
could change something.
"""

import json
import os
import random
import re
from collections import defaultdict
from typing import Any

import requests
import schemathesis

SERVER = os.environ["RUNNEL_SERVER"]
KEPT = set(os.environ["KEPT_IDS"].split(","))
FLOW = """
parameters: {text: hello}
services: [{type: CSVReader}]
processors:
  - {type: GenerateFlowFile, schedule: 1 day, properties: {Custom Text: "#{text}"}}
  - {type: UpdateAttribute}
inputs: in
outputs: out
funnels: end
labels: A label
groups: [{name: Inner}]
connections: [{from: GenerateFlowFile, to: UpdateAttribute}, {from: UpdateAttribute, to: end}]
"""
WORDS = {
    "type": ["UpdateAttribute", "CSVReader", "PROCESSOR", "FUNNEL"],
    "state": ["RUNNING", "STOPPED", "DISABLED", "ENABLED", "RUN_ONCE"],
    "role": ["viewer", "editor"],
    "bucketId": ["default"],
}

schemathesis.serializer.alias("application/wasm", "application/octet-stream")

chance = random.Random(1)
session = requests.Session()
session.headers["Authorization"] = "Bearer " + os.environ["RUNNEL_TOKEN"]
# ids has the names that can follow each segment of a path.
ids: dict[str, list[str]] = defaultdict(list)
operations: list[str] = []
# skeletons has, by the end of a path, the least that a body needs to be taken.
skeletons: dict[str | tuple[str, ...], dict[str, Any]] = {}


def learn(text: str) -> None:
    for path in re.findall(r'"uri":"[^"]*/nifi-api/([^"]*)"', text):
        *_, segment, name = path.split("/")
        if name not in KEPT and name not in ids[segment]:
            ids[segment].append(name)


def call(method: str, path: str, **request: Any) -> Any:
    response = session.request(method, SERVER + path, **request)
    assert response.ok, f"{method} {path}: {response.text}"
    learn(response.text)
    return response.json()


def make_group(name: str) -> None:
    for segment in [segment for segment in ids if not segment.endswith("requests")]:
        del ids[segment]
    group = call("POST", "/runnel-api/flow/apply", params={"group": name}, data=FLOW)["groupId"]
    canvas = call("GET", f"/nifi-api/flow/process-groups/{group}")
    canvas |= canvas["processGroupFlow"]
    call("GET", f"/nifi-api/flow/process-groups/{group}/controller-services")
    call("GET", f"/nifi-api/parameter-contexts/{canvas['parameterContext']['id']}")
    source = next(p for p in canvas["flow"]["processors"] if p["component"]["name"] == "GenerateFlowFile")
    call("PUT", f"/nifi-api/processors/{source['id']}/run-status", json={"revision": source["revision"], "state": "RUN_ONCE"})
    selection = {"parentGroupId": group, "labels": {label["id"]: label["revision"] for label in canvas["flow"]["labels"]}}
    snippet = call("POST", "/nifi-api/snippets", json={"snippet": selection})["snippet"]["id"]
    call("POST", f"/nifi-api/process-groups/{group}/templates", json={"name": name, "snippetId": snippet})
    for connection in ids["connections"]:
        call("POST", f"/nifi-api/flowfile-queues/{connection}/listing-requests")
    ids.update({"flowfile-queues": ids["connections"], "latest": ids["processors"], "buckets": ["default"], "metrics": ["prometheus"]})
    found = call("POST", "/nifi-api/provenance", json={"provenance": {"request": {"maxResults": 2}}})["provenance"]["results"]
    events = [event["id"] for event in found["provenanceEvents"]] or ["0"]
    ids.update({"provenance-events": events, "history": ["1"], "users": ["other"], "branches": ["main"]})
    definition = call("GET", f"/nifi-api/process-groups/{group}/download")
    ends = {"source": {"id": source["id"], "type": "PROCESSOR"}, "destination": {"id": ids["funnels"][0], "type": "FUNNEL"}}
    skeletons.update({
        "/processors": {"component": {"type": "UpdateAttribute"}},
        "/controller-services": {"component": {"type": "CSVReader"}, "state": "DISABLED"},
        "/connections": {"component": ends | {"selectedRelationships": ["success"]}},
        ("-ports", "/parameter-contexts", "/registry-clients"): {"component": {"name": name}},
        "/bulletins/clear-requests": {"fromTimestamp": "2025-01-01T00:00:00Z"},
        "/snippets": {"snippet": selection},
        "/templates": {"snippetId": snippet},
        "/replays": {"eventId": int(events[0]), "componentId": source["id"]},
        "/lineage": {"lineage": {"request": {"eventId": int(events[0])}}},
        "/import": {"flowSnapshot": definition},
        "/replace-requests": {"versionedFlowSnapshot": definition},
        ("/plan", "/apply"): definition,
    })
    ids["registries"] = ids["registry-clients"] = [r["id"] for r in call("GET", "/nifi-api/flow/registries")["registries"]]
    if "version" in name or "registries" in name or "modifications" in name:
        version = {"registryId": ids["registries"][0], "bucketId": "default", "flowName": group}
        call("POST", f"/nifi-api/versions/process-groups/{group}", json={"processGroupRevision": canvas["revision"], "versionedFlow": version})
        ids["flows"] = [group]


def version_of(case: schemathesis.Case) -> int:
    """Gives the revision that the path's component is at, or 0 to create one."""
    named = re.search(r"/([^/]+)/\{id\}", case.path)
    if named is None or case.method == "POST" and "versions" not in case.path and "requests" not in case.path:
        return 0
    segment = "controller/registry-clients" if named[1] == "registry-clients" else named[1]
    name = case.path_parameters.get("id")
    response = session.get(f"{SERVER}/nifi-api/{segment}/{name}") if name in ids[named[1]] else None
    return response.json().get("revision", {}).get("version", 0) if response else 0


def mix(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {mix(name): mix(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [mix(inner, key) for inner in value]
    if isinstance(value, str) and (value in KEPT or value == "root"):
        return "kept"
    if key in WORDS and chance.random() < 0.7:
        return chance.choice(WORDS[key])
    if isinstance(value, str) and key.lower().endswith("id") and chance.random() < 0.7:
        known = ids.get(key.removesuffix("Id") + "s") or [name for names in ids.values() for name in names]
        return chance.choice(known)
    return value


def overlay(value: Any, skeleton: Any) -> Any:
    """Puts a sound body over a random one, and now and then spoils a part of it."""
    if chance.random() < 0.01:
        return chance.choice([None, "", -1, 1e308, "\0", [], [None], {}])
    if isinstance(skeleton, list):
        return [overlay(None, inner) for inner in skeleton]
    if not isinstance(skeleton, dict):
        return skeleton
    value = value if isinstance(value, dict) else {}
    return value | {key: overlay(value.get(key), inner) for key, inner in skeleton.items()}


@schemathesis.hook
def before_call(_: schemathesis.HookContext, case: schemathesis.Case, **kwargs: Any) -> None:
    if case.operation.label not in operations:
        operations.append(case.operation.label)
        make_group(case.operation.label.replace("/", " "))
    case.path_parameters, case.query, case.body = mix(case.path_parameters or {}), mix(case.query or {}), mix(case.body)
    for segment, name in re.findall(r"([^/{}]+)/\{([^}]+)\}", case.path):
        if ids[segment] and chance.random() < 0.9:
            case.path_parameters[name] = chance.choice(ids[segment])
    if case.path.startswith("/runnel-api/flow/") and case.method == "POST":
        case.query["group"] = f"Applied/{case.query.get('group')}"
    if case.method == "GET" or chance.random() < 0.2:
        return
    for ending, skeleton in skeletons.items():
        if case.path.endswith(ending) and case.media_type in ("application/json", "application/octet-stream"):
            body = overlay(case.body, skeleton)
            case.body = body if case.media_type == "application/json" else json.dumps(body).encode()
    version = version_of(case)
    if case.method == "DELETE":
        case.query["version"] = str(version)
    elif isinstance(case.body, dict):
        case.body |= {"revision": {"version": version}, "processGroupRevision": {"version": version}}
        if isinstance(component := case.body.setdefault("component", {}), dict):
            component.pop("id", None)


@schemathesis.hook
def after_call(_: schemathesis.HookContext, case: schemathesis.Case, response: schemathesis.Response) -> None:
    if case.method == "POST":
        learn(response.content.decode(errors="replace"))
    with open("answers.txt", "a") as answers:
        print(response.status_code, case.operation.label, file=answers)

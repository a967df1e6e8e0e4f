"""Builds, runs, inspects and removes a flow with nipyapi, as a user of NiFi would."""

import json
import os

import nipyapi
from nipyapi import canvas, nifi, parameters, versioning


def wait_for(condition):
    nipyapi.utils.wait_to_complete(condition, nipyapi_delay=0.05, nipyapi_max_wait=30)


def add_processor(group, kind, **config):
    return canvas.create_processor(group, canvas.get_processor_type(kind), (0, 0), kind, nifi.ProcessorConfigDTO(**config))


def add_service(group, kind):
    service = canvas.create_controller(group, canvas.get_controller_type(kind), kind)
    return canvas.schedule_controller(service, True, refresh=True)


def test_a_flows_whole_life():
    nipyapi.utils.set_endpoint(os.environ["RUNNEL_SERVER"] + "/nifi-api", True, True, "admin", os.environ["RUNNEL_ADMIN_PASSWORD"])
    root = canvas.get_process_group(canvas.get_root_pg_id(), "id")
    group = canvas.create_process_group(root, "Scripted", (0, 0))
    context = parameters.create_parameter_context("Scripted", parameters=[parameters.prepare_parameter("who", "Ada")])
    parameters.assign_context_to_process_group(group, context.id)

    services = {"Record Reader": add_service(group, "CSVReader").id, "Record Writer": add_service(group, "JsonRecordSetWriter").id}
    generate = add_processor(group, "GenerateFlowFile", scheduling_period="1 day", properties={"Custom Text": "name\n#{who}"})
    convert = add_processor(group, "ConvertRecord", properties=services, auto_terminated_relationships=["failure"])
    assert len(canvas.list_invalid_processors(group.id)) == 2
    canvas.create_connection(generate, convert, ["success"])
    queue = canvas.create_connection(convert, canvas.create_funnel(group.id), ["success"])
    assert canvas.list_invalid_processors(group.id) == []

    def contents():
        return [json.loads(canvas.get_flowfile_content(queue, f.uuid)) for f in canvas.list_flowfiles(queue)]

    assert canvas.schedule_process_group(group.id, True)
    wait_for(lambda: canvas.list_flowfiles(queue))
    assert contents() == [[{"name": "Ada"}]]
    assert canvas.peek_flowfiles(queue)[0].attributes["record.count"] == "1"
    assert canvas.get_process_group(group.id, "id").running_count == 2

    assert canvas.schedule_process_group(group.id, False)
    parameters.update_parameter_in_context(context.id, "who", "Grace")
    assert canvas.schedule_process_group(group.id, True)
    wait_for(lambda: len(canvas.list_flowfiles(queue)) == 2)
    assert contents() == [[{"name": "Ada"}], [{"name": "Grace"}]]
    assert canvas.get_bulletin_board(pg_id=group.id) == []

    saved = versioning.save_git_flow_ver(group.id, registry_client="Local", bucket="default", flow_name="Scripted")
    assert saved.version_control_information.state == "UP_TO_DATE"
    canvas.update_processor(canvas.get_processor(convert.id, "id"), name="Renamed", auto_stop=True)
    assert len(versioning.get_local_modifications(group.id).component_differences) == 1
    versioning.revert_flow_ver(group.id, wait=True)
    assert canvas.get_processor(convert.id, "id").component.name == "ConvertRecord"

    canvas.delete_process_group(group, force=True)
    parameters.delete_parameter_context(context)
    assert canvas.list_all_processors() == []
    assert parameters.list_all_parameter_contexts() == []

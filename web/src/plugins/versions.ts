import { api, path, type Plugin } from '../api';

export const versionPath = ({ name, version }: Plugin) => path`/runnel-api/plugins/${name}/versions/${version}`;

/** Moves all of the plugin's processors to this version. */
export const adopt = (plugin: Plugin) => api.post(`${versionPath(plugin)}/adopt`);

/** Counts the processors that have another version of the same plugin. */
export const countElsewhere = (plugin: Plugin, all: Plugin[]) =>
  all
    .filter(({ name, version }) => name === plugin.name && version !== plugin.version)
    .reduce((sum, other) => sum + other.usedBy.length, 0);

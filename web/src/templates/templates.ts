import { api, path, type TemplateDTO, type TemplatesEntity, useGet } from '../api';

export const templatePath = ({ id }: TemplateDTO) => path`/nifi-api/templates/${id}/download`;

export const downloadTemplate = (template: TemplateDTO) => api.download(templatePath(template), `${template.name}.xml`);

export function useTemplates() {
  const query = useGet<TemplatesEntity>('/nifi-api/flow/templates');
  return {
    query,
    templates: (query.data?.templates ?? []).map(({ template }) => template).sort((a, b) => a.name.localeCompare(b.name)),
  };
}

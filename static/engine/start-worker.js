/**
 * Starts a worker in the one way that this context allows. Throws where none is.
 * @param {string} url
 */
export function startWorker(url) {
  const importer = `import ${JSON.stringify(url)};`;
  let source = url;
  if (self.origin === "null") source = `data:text/javascript,${encodeURIComponent(importer)}`;
  else if (new URL(url).origin !== self.origin) {
    source = URL.createObjectURL(new Blob([importer], { type: "text/javascript" }));
  }
  return new Worker(source, { type: "module" });
}

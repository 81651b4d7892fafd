// kiosk/screen/page_files.py makes this module for each reader.

declare module "*/catalogue.js" {
  const catalogue: {
    code: string;
    tag: string;
    topIt: boolean;
    languages: Record<string, string>;
    pluralIndex: Record<string, number>;
    cards: Record<string, string>;
    messages: Record<string, string[]>;
  };
  export default catalogue;
}

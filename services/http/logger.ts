import Fastify, { type FastifyBaseLogger } from 'fastify';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];
export const LOG_FORMATS = ['json', 'text'];

export type Logger = FastifyBaseLogger;

interface Output {
  write(text: string): unknown;
}

/** Control characters could drive a terminal, and a line of its own could pass for another entry. */
function escapeControls(text: string): string {
  const spell = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[^\P{Cc}\n]/gu, spell).replaceAll('\n', '\n  ');
}

/** For people. The fields of an entry above `debug` only repeat its message. */
function asText(line: string): string {
  const { level, time: _, msg, ...fields } = JSON.parse(line);
  return `${escapeControls(level === 'debug' ? `${msg} ${JSON.stringify(fields)}` : String(msg))}\n`;
}

/** The pino logger that Fastify brings. It is made apart, since a world logs before its server is built. */
export function createLogger(level: string, format: string, output: Output): Logger {
  return Fastify({
    logger: {
      level,
      base: null,
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (label) => ({ level: label }) },
      stream: { write: (line) => output.write(format === 'json' ? line : asText(line)) },
    },
  }).log;
}

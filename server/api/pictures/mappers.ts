import type { Card, Picture } from '../../features/pictures/picture.ts';

export type PictureMapper = Picture;
export type PictureCardMapper = Card;
